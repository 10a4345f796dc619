// Covers the page while there is a round, so that nothing under it can give the answer away.

/** @import { Scene } from '../model/replica.js' */
/** @import { App } from '../ui/app.js' */
/** @import { Clicker } from './clicker.js' */
/** @import { Screen } from './screen.js' */
/** @import { Round } from './types.js' */
import { solveStart } from '../model/replica.js';
import { apiUrl } from '../net/api.js';
import { all, element, onChange, setText, show } from '../ui/dom.js';
import { closeDialogs } from '../ui/shell/dialogs.js';
import { Entrant } from './entrant.js';
import { joinCode } from './join-code.js';
import { nextCellScreen } from './next-cell.js';
import { Solo } from './solo.js';
import { walkScreen } from './walk.js';
import { winnerScreen } from './winner.js';

const SCREENS = { 'next-cell': nextCellScreen, winner: winnerScreen, walk: walkScreen };
/** How often a stopwatch is brought up to date. */
const TICK_MS = 250;

/** Whether a round can be shown at a step. @param {Round} round @param {Scene['hello']} hello @param {number} step */
const suits = ({ kind, position }, hello, step) => (kind === 'next-cell' ? step === position : step >= solveStart(hello));

/** @param {Round} round @param {Scene} scene */
const isReady = (round, { hello, state }) => hello.trace === round.trace && !state.sketch && suits(round, hello, state.position);

export class Arena {
  #app;
  #clicker;
  #entrant;
  #code;
  #title = element('h2', { id: 'round-title' });
  #caption = element('p', { className: 'muted' });
  #boards = element('div', { className: 'boards' });
  #words = element('div', { className: 'words' });
  #actions = element('footer');
  #link = element('p', { className: 'problem', role: 'status' });
  #root = element('section', { id: 'round', hidden: true, tabIndex: -1 });
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Solo | null} */
  #solo = null;
  /** Results that this viewer has put away. @type {number | undefined} */
  #dismissed;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #ticker;

  /** @param {App} app @param {Clicker} clicker */
  constructor(app, clicker) {
    this.#app = app;
    this.#clicker = clicker;
    this.#entrant = new Entrant(app.session);
    if (app.news.round) this.#entrant.join(app.news.round);
    this.#code = joinCode(app);
    this.#root.setAttribute('aria-labelledby', this.#title.id);
    this.#root.append(element('header', {}, this.#title, this.#link, this.#caption), this.#boards, element('aside', {}, this.#code.root, this.#words, this.#actions));
    document.body.append(this.#root);
    new ResizeObserver(() => app.redraw()).observe(this.#boards);
  }

  get shown() {
    return !this.#root.hidden;
  }

  /** Throws if there is nothing to walk. @param {boolean} fog */
  walkAlone(fog) {
    const { scene } = this.#app.session;
    if (scene) this.#solo = new Solo(this.#app, scene, fog);
    this.#app.redraw();
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it was taken */
  takeKey(event) {
    if (event.key !== 'Escape' || !this.#solo) return this.#screen?.takeKey?.(event) ?? false;
    this.#leaveSolo();
    return true;
  }

  /** @param {boolean} presenting */
  render(presenting) {
    const { session, news } = this.#app;
    const { scene, role } = session;
    const current = session.status === 'failed' ? null : news.current;
    const round = current?.round === this.#dismissed ? null : current;
    if (round || this.#solo?.outdated) this.#solo = null;
    const solo = this.#solo;
    const plays = role === 'follower' && !presenting;
    this.#cover(Boolean(round ?? solo));
    const ready = Boolean(scene && (round ? isReady(round, scene) : solo?.isReady(scene)));
    this.#build(round?.round, round?.open, plays, role, ready, solo, solo?.finished, solo?.fog);
    if (!this.shown) return;
    const passed = round && scene && session.status === 'live' && !suits(round, scene.hello, session.clock.confirmed.position);
    setText(this.#title, this.#screen?.title ?? (passed ? 'The run has moved on from this question' : 'Loading…'));
    setText(this.#link, session.status === 'reconnecting' ? 'Reconnecting…' : '');
    // Under its title, a slide's caption says what the question is about.
    setText(this.#caption, round?.open && round.slide ? news.caption.slice(news.caption.indexOf('\n') + 1) : '');
    this.#code.render(Boolean(round?.open) && !plays);
    if (scene && ready) this.#screen?.render(scene);
  }

  #cover = onChange((/** @type {boolean} */ covered) => {
    show(this.#root, covered);
    document.body.classList.toggle('in-round', covered);
    for (const part of all('body > :is(header, main, footer)')) part.inert = covered;
    clearInterval(this.#ticker);
    if (!covered) return;
    this.#ticker = setInterval(() => this.#app.redraw(), TICK_MS);
    closeDialogs();
    this.#root.focus();
  });

  /** Its arguments are all that a screen is made from. @type {(number: unknown, open: unknown, plays: boolean, role: string, ready: boolean, ...solo: unknown[]) => void} */
  #build = onChange((_number, _open, plays, _role, ready) => {
    const app = this.#app;
    const { scene } = app.session;
    const round = this.#solo ? null : app.news.current;
    this.#screen = null;
    if (scene && ready && round) this.#screen = SCREENS[round.kind]({ app, round, entrant: plays ? this.#entrant : null }, scene);
    else if (scene && ready && this.#solo) this.#screen = this.#solo.screen(scene);
    this.#boards.replaceChildren(...(this.#screen?.boards ?? []));
    this.#words.replaceChildren(...(this.#screen?.words ?? []));
    this.#root.dataset.boards = String(this.#boards.childElementCount);
    this.#root.dataset.kind = round?.kind ?? 'walk';
    this.#root.classList.toggle('results', Boolean(round?.solution ?? this.#solo?.finished));
    this.#actions.replaceChildren(...(this.#solo ? this.#soloActions(this.#solo) : this.#roundActions(round)));
    if (this.shown && document.activeElement === document.body) this.#root.focus();
  });

  /** @param {string} label @param {() => unknown} act */
  #button(label, act, className = 'outlined') {
    return element('button', { className, onclick: () => (act(), this.#app.redraw()) }, label);
  }

  /** @param {Round | null} round */
  #roundActions(round) {
    const { role, run } = this.#app.session;
    if (!round) return [];
    if (role !== 'host') return round.open ? [] : [this.#button('Back to the race', () => (this.#dismissed = round.round))];
    const next = this.#button(this.#clicker.next?.label ?? '', () => this.#clicker.forward(), 'primary');
    const href = apiUrl(`runs/${run?.id}/rounds/${round.round}?format=csv`).href;
    return round.open ? [next] : [next, element('a', { href, download: `round-${round.round}.csv` }, 'Save as CSV')];
  }

  /** @param {Solo} solo */
  #soloActions(solo) {
    /** @param {boolean} fog */
    const restart = (fog) => () => {
      solo.restart(fog);
      this.#build(null, null, false, '', false);
    };
    return [
      this.#button('Start again', restart(solo.fog)),
      this.#button(solo.fog ? 'Without fog' : 'In fog', restart(!solo.fog)),
      this.#button('Done', () => this.#leaveSolo(), 'primary'),
    ];
  }

  #leaveSolo() {
    this.#solo?.leave();
    this.#solo = null;
    this.#app.redraw();
  }
}
