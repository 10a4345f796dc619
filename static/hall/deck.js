/** @import { App } from '../ui/app.js' */
/** @import { Slide, Talk } from './types.js' */
import { call, Problem, send } from '../net/api.js';
import { prefersStillness } from '../net/editor.js';
import { idOfTalk, keepTalk } from './library.js';
import { interrupted, OPENED_AT } from './summon.js';
import { captionOf, checked, mazeIdsOf, trimmed } from './talk.js';

const NOT_FOUND = 404;
const RETRY_MS = 2000;

/** Edits leave it the same. @param {Slide['maze']} [maze] */
const identityOf = (maze) => String([maze?.generator, maze?.id ?? maze?.base, maze?.width, maze?.height, maze?.generator && maze.seed]);
const NO_MAZE = identityOf();

/**
 * The talk on show, and its slide. While we host, the run holds both, so that the host's other
 * devices have them too.
 */
export class Deck {
  /** @type {Talk | null} */
  talk = null;

  #app;
  /** Where edits to the talk are kept. @type {string | undefined} */
  #id;
  /** The run has yet to be given `talk`. */
  #unsent = false;
  /** The revision of the run's talk that we hold, or a later one. */
  #held = 0;
  #syncing = false;
  #showing = 0;
  #identity = '';

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { session, news } = app;
    let { run } = session;
    this.#identity = identityOf(session.spec?.maze);
    session.addEventListener('change', () => {
      if (run?.id !== session.run?.id) {
        const shared = !run && session.role === 'host';
        run = session.run;
        this.#held = 0;
        this.#unsent = shared && this.talk !== null;
        if (shared && (news.caption || news.slide)) this.#tell(news.caption, news.slide);
      }
      this.#dropStaleCaption();
      this.#sync();
    });
    this.#sync();
    this.#resume();
  }

  /** A run holds its talk, but on a page of one's own only this brings it through a reload. */
  leaveNote() {
    const { session, news } = this.#app;
    const { talk } = this;
    const { caption, slide, lane } = news;
    const note = { address: location.href, talk, id: this.#id, onShow: { caption, slide, lane } };
    interrupted.set(talk && session.role === 'alone' ? JSON.stringify(note) : '');
  }

  #resume() {
    const { address, talk, id, onShow } = JSON.parse(interrupted.get() || '{}');
    interrupted.set('');
    if (address !== OPENED_AT || this.#app.session.role !== 'alone') return;
    this.talk = talk;
    this.#id = id;
    Object.assign(this.#app.news, onShow);
  }

  /** Counted from 0; -1 for none. */
  get index() {
    return this.#app.news.slide - 1;
  }

  /** @returns {Slide | undefined} */
  get slide() {
    return this.talk?.slides[this.index];
  }

  /** Puts a talk on show, with no slide yet. @param {Talk | null} talk */
  open(talk) {
    this.talk = talk;
    this.#id = talk ? idOfTalk(talk) : undefined;
    this.#unsent = true;
    this.#app.news.slide = 0;
    this.#app.session.changed();
  }

  /** The run is left with an empty talk. */
  async close() {
    this.open(null);
    await this.#tell('', 0);
  }

  /** Changes the talk, and keeps it in this browser. Throws if it would not be valid.
   * @param {Partial<Talk>} change @param {number} index where the slide on show is now */
  edit(change, index = this.index) {
    this.talk = checked(trimmed({ slides: [], ...this.talk, ...change }));
    const kept = keepTalk((this.#id ??= String(Date.now())), this.talk);
    if (!kept) this.#app.session.report('This browser has no room to keep the talk. Save it as a file.');
    this.#unsent = true;
    const slide = this.talk.slides[index];
    const caption = slide ? captionOf(slide) : '';
    if (index !== this.index || (slide && caption !== this.#app.news.caption)) this.#tell(caption, index + 1);
    this.#app.session.changed();
  }

  /** What is on show, as a slide, and the talk's mazes with those that it needs. */
  async capture() {
    const { session, player, lane } = this.#app;
    await session.settled();
    const { position, playing } = player;
    // Only the run has the entries of users' logs.
    const hasLog = session.spec?.solvers.some(({ name }) => name === 'log');
    const { maze, solvers } = hasLog ? await session.ask('spec') : session.spec;
    /** @type {Slide} */
    const slide = { maze, solvers, position, paused: !playing, speed: session.clock.speed, lane };
    const mazes = { ...this.talk?.mazes };
    for (const id of mazeIdsOf(slide)) mazes[id] ??= await call(`mazes/${id}`);
    return { slide, mazes };
  }

  /** False if it was refused. Throws a Problem if a maze that it needs cannot be stored.
   * @param {number} index */
  async show(index) {
    const { editor, news, session } = this.#app;
    const { talk } = this;
    const slide = talk?.slides[index];
    if (!slide) return false;
    const { maze, solvers, position = 0, paused = true, speed, lane } = slide;
    const still = !paused && session.role !== 'host' && prefersStillness();
    const playback = still ? { position: /** @type {const} */ ('end'), paused: true } : { position, paused, ...(speed && { speed }) };
    const extras = { caption: captionOf(slide), slide: index + 1 };
    this.#showing++;
    try {
      for (const id of mazeIdsOf(slide)) await ensureStored(id, talk.mazes?.[id]);
      const excuse = (/** @type {string} */ reason) => `Slide ${index + 1} cannot be shown. ${reason}`;
      const shown = await editor.replace({ maze, solvers }, playback, { extras, excuse });
      // A slide that is refused is still passed, or the clicker could never get beyond it.
      if (!shown && session.role !== 'follower') await this.#tell('', index + 1);
      if (!shown) return false;
      Object.assign(news, extras, { lane });
      await session.settled();
      return true;
    } finally {
      this.#showing--;
    }
  }

  /** @param {string} caption @param {number} slide */
  async #tell(caption, slide) {
    const { session, news } = this.#app;
    Object.assign(news, { caption, slide });
    this.#app.redraw();
    if (session.role === 'host') await session.patch({ caption, slide }).catch((error) => session.report(error));
  }

  /** A caption outlasts edits and other solvers, but not another maze chosen on this page. */
  #dropStaleCaption() {
    const { session, news } = this.#app;
    const before = this.#identity;
    this.#identity = identityOf(session.spec?.maze);
    const byHand = !this.#showing && (session.role === 'alone' || session.pending.changes > 0);
    if (before !== NO_MAZE && before !== this.#identity && byHand && news.caption) this.#tell('', news.slide);
  }

  async #sync() {
    const { session, news } = this.#app;
    if (this.#syncing || session.role !== 'host' || (!this.#unsent && news.talk <= this.#held)) return;
    this.#syncing = true;
    try {
      await (this.#unsent ? this.#upload() : this.#download(news.talk));
    } catch (error) {
      const { passing, message } = /** @type {Problem} */ (error);
      if (passing) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else {
        session.report(`The run and this page do not have the same talk. ${message}`);
        this.#unsent = false;
        this.#held = news.talk;
      }
    }
    this.#syncing = false;
    session.changed();
  }

  async #upload() {
    const { talk } = this;
    this.#held = (await this.#app.session.ask('talk', { method: 'PUT', body: talk ?? { slides: [] } })).talk;
    this.#unsent = talk !== this.talk;
  }

  /** @param {number} revision */
  async #download(revision) {
    /** @type {Talk} */
    const talk = await this.#app.session.ask('talk');
    this.#held = revision;
    if (this.#unsent) return;
    this.talk = talk.slides.length > 0 ? talk : null;
    this.#id = idOfTalk(talk);
  }
}

/** A talk outlives the server's copy of a maze, and goes to other servers.
 * @param {string} id @param {object | undefined} maze */
async function ensureStored(id, maze) {
  try {
    if (maze) await send(`mazes/${id}`, { method: 'HEAD' });
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== NOT_FOUND) throw error;
    await call('mazes', { method: 'POST', body: maze });
  }
}
