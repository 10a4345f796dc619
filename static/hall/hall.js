/** @import { App } from '../ui/app.js' */
/** @import { Talk } from './types.js' */
import { ROOT } from '../net/api.js';
import { remembered } from '../net/storage.js';
import { byId, element, onChange } from '../ui/dom.js';
import { closeDialogs } from '../ui/shell/dialogs.js';
import { Arena } from './arena.js';
import { screenKeeper } from './awake.js';
import { Clicker } from './clicker.js';
import { Deck } from './deck.js';
import { joinCode } from './join-code.js';
import { talkBar } from './talk-bar.js';
import { listTalks } from './talk-list.js';
import { TalkSheet } from './talk-sheet.js';
import { readTalk } from './talk.js';

/** How long the presenting view shows its controls after the mouse has moved. */
const POINTING_MS = 2500;
/** With more, a projector gives all its room to the panes. */
const MOST_LANES_EXPLAINED = 3;

/** A control that has the focus stays on show. */
const dropFocus = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();

/** @param {App} app */
export function mountHall(app) {
  for (const name of ['talks', 'rounds']) {
    const href = new URL(`static/hall/${name}.css`, ROOT).href;
    document.head.append(element('link', { rel: 'stylesheet', href, onload: () => app.redraw() }));
  }
  const hall = (app.hall = new Hall(app));
  byId('lessons-dialog').addEventListener('open', () => listTalks(hall));
  return () => hall.render();
}

/** Talks, rounds and the presenting view, put together. */
export class Hall {
  presenting = false;

  #arena;
  #renderBar;
  #code;
  #hadDetails = false;
  #keepAwake = screenKeeper();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stillness;
  /** The run that this tab presents, so that a reload in mid-lecture changes nothing. */
  #presented = remembered('presenting', 'sessionStorage');

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.deck = new Deck(app);
    this.clicker = new Clicker(app, this.deck);
    this.sheet = new TalkSheet(this);
    this.#arena = new Arena(app, this.clicker);
    this.#renderBar = talkBar(this);
    this.#code = joinCode(app, true);
    byId('main').prepend(this.#code.root);
    addEventListener('keydown', (event) => this.#takeKey(event), { capture: true });
    addEventListener('pointermove', () => this.#notePointer());
    addEventListener('pagehide', () => this.#keepWork());
    // A phone may discard a hidden page without a word.
    document.addEventListener('visibilitychange', () => document.hidden && this.#keepWork());
    if (this.#presented.get() === app.session.run?.id) this.#setPresenting(true);
  }

  render() {
    this.#arena.render(this.presenting);
    this.#renderBar();
    this.#code.render(this.presenting);
    this.sheet.render();
    const crowded = (this.app.session.scene?.hello.lanes.length ?? 0) > MOST_LANES_EXPLAINED;
    this.#makeRoom(this.presenting && crowded);
  }

  #makeRoom = onChange((/** @type {boolean} */ needed) => {
    if (needed) this.#hadDetails = this.app.showsDetails;
    if (this.#hadDetails) this.app.showsDetails = !needed;
    this.app.redraw();
  });

  /** Alone it is a walk against the solvers; a host invites the hall. */
  walkIt() {
    const { session } = this.app;
    const fog = Boolean(this.deck.slide?.question?.fog);
    if (session.role === 'host') return this.clicker.ask({ kind: 'walk', fog });
    try {
      this.#arena.walkAlone(fog);
    } catch (error) {
      session.report(error);
    }
  }

  /** False if a follower chose to stay in the run. @param {Talk} talk @param {number} index */
  async start(talk, index = 0) {
    const { session, editor } = this.app;
    closeDialogs();
    if (session.role === 'follower') {
      if (!(await editor.mayLeave())) return false;
      await editor.copy();
    }
    this.deck.open(talk);
    await this.clicker.go(index);
    return true;
  }

  /** Throws an Error that says what is wrong with it. @param {Blob} file */
  async openFile(file) {
    if (await this.start(readTalk(await file.arrayBuffer()))) this.deck.edit({});
  }

  /** Presenting shares the page, since the code on show must lead somewhere. @param {boolean} on */
  async present(on) {
    const { session, editor } = this.app;
    this.#setPresenting(on);
    // A browser may refuse, and the view is as good in a window.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    if (on) await editor.share().catch((error) => session.report(error));
    this.#presented.set((this.presenting && session.run?.id) || '');
  }

  /** @param {boolean} on */
  #setPresenting(on) {
    this.presenting = on;
    document.documentElement.classList.toggle('presenting', on);
    this.#keepAwake(on);
    if (on) this.app.tool = 'inspect';
    dropFocus();
    this.app.redraw();
  }

  #keepWork() {
    this.sheet.takeTyping();
    this.deck.leaveNote();
  }

  #notePointer() {
    if (!this.presenting) return;
    const { classList } = document.documentElement;
    classList.add('pointing');
    clearTimeout(this.#stillness);
    this.#stillness = setTimeout(() => classList.remove('pointing'), POINTING_MS);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (document.querySelector('dialog[open]') || ctrlKey || metaKey || altKey) return;
    const { role } = this.app.session;
    const steers = role !== 'follower' && Boolean(this.deck.talk ?? this.app.news.current);
    let taken = true;
    if (steers && (key === 'PageDown' || key === 'PageUp')) {
      if (this.presenting && !this.#arena.shown) dropFocus();
      // A clicker's button that is held must not open a round and close it again.
      if (!event.repeat) this.clicker[key === 'PageDown' ? 'forward' : 'back']();
    } else if (this.#arena.shown) taken = this.#arena.takeKey(event);
    else if (key === 'Escape' && this.presenting) this.present(false);
    else taken = false;
    if (taken) event.preventDefault();
    // The page's own keys would change what is under a round.
    if (taken || this.#arena.shown) event.stopImmediatePropagation();
  }
}
