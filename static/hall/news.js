/** @import { Session } from '../net/session.js' */
/** @import { Crowd, Round } from './types.js' */

/** What the run has said beside its steps: its caption, its latest round and that round's crowd. */
export class News {
  /** A first line that has more after it is the title. */
  caption = '';
  /** Counted from 1; 0 for none. */
  slide = 0;
  /** The lane that the slide is about. @type {number | undefined} */
  lane;
  /** Changes whenever the run's talk does; 0 if it has none. */
  talk = 0;
  /** @type {Round | null} */
  round = null;
  /** @type {Crowd | null} */
  crowd = null;
  /** When the round opened, by `performance.now()`. */
  openedAt = 0;

  /** @param {Session} session */
  constructor(session) {
    let { run } = session;
    let rejoining = false;
    session.addEventListener('change', () => {
      rejoining ||= session.status === 'reconnecting' && session.role !== 'alone';
      if (run?.id === session.run?.id) return;
      // One who shares their page takes its caption along.
      if (run || session.role !== 'host') this.#forgetCaption();
      this.round = this.crowd = null;
      run = session.run;
    });
    session.addEventListener('greeted', () => {
      // A run with no caption says nothing of it, and it may have lost one meanwhile.
      if (rejoining) this.caption = '';
      rejoining = false;
    });
    session.addEventListener('message', (event) => this.#take(/** @type {CustomEvent} */ (event).detail));
  }

  /** The round that is open or whose results are on show. */
  get current() {
    return this.round?.open || this.round?.solution ? this.round : null;
  }

  get players() {
    return Math.max(this.round?.players ?? 0, this.crowd?.players ?? 0);
  }

  #forgetCaption() {
    this.caption = '';
    this.slide = this.talk = 0;
  }

  /** @param {any} message */
  #take(message) {
    if (message.type === 'caption') {
      this.caption = message.text;
      this.slide = message.slide ?? 0;
      this.lane = message.lane;
      this.talk = message.talk ?? 0;
    } else if (message.type === 'round') {
      if (message.round !== this.round?.round) this.crowd = null;
      this.round = message;
      this.openedAt = performance.now() - (message.elapsed_ms ?? 0);
    } else if (message.type === 'crowd' && message.round === this.round?.round) {
      this.crowd = message;
    }
  }
}
