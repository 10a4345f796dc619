/** @import { PlaybackChange } from '../model/types.js' */
/** @import { Session } from './session.js' */
import { solveStart } from '../model/replica.js';

/** Commands closer together than this are merged, so that scrubbing stays under rate limits. */
const COMMAND_GAP_MS = 90;
/** How long a position that we asked for counts as ours before the stream confirms it. */
const AIM_LIFETIME_MS = 5000;
/** On a maze with more cells than this, a step back that needs a snapshot takes a run-up. */
const LARGE_MAZE = 40000;
const RUN_UP = 80;
/** A host's command that takes longer has failed: the hall is waiting. */
const COMMAND_MS = 4000;

/** @param {PlaybackChange} command */
function nameOf({ position, paused }) {
  if (position !== undefined) return 'The move to another step';
  if (paused === undefined) return 'The new speed';
  return paused ? 'Pause' : 'Play';
}

/** Moves the clock: everyone's for a host, and otherwise our own. */
export class Player {
  #session;
  /** @type {PlaybackChange | null} */
  #waiting = null;
  #sending = false;
  #locked = false;
  /** @type {{position: number, until: number} | null} */
  #aim = null;

  /** A run-up that is waiting for its snapshot. @type {{from: number, to: number} | null} */
  #runUp = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener('change', () => {
      if (session.status === 'working') this.#aim = this.#runUp = null;
      const state = session.scene?.state;
      if (this.#runUp && this.#runUp.from === state?.position && !state.sketch) {
        this.#command({ position: this.#runUp.to });
      }
    });
  }

  get locked() {
    return this.#locked;
  }

  /** While it is set, a follower stays on the run's clock. */
  set locked(locked) {
    this.#locked = locked;
    if (this.#barred && this.#session.clock.own) this.follow();
  }

  get #barred() {
    return this.#locked && this.#session.role === 'follower';
  }

  get stepCount() {
    return this.#session.scene?.hello.step_count ?? 0;
  }

  /** Where we are, or are about to be: quick presses of a step key must add up. */
  get position() {
    const shown = this.#session.scene?.state.position ?? 0;
    const aim = this.#aim;
    if (aim && (performance.now() > aim.until || (aim.position === shown && !this.#sending))) {
      this.#aim = null;
    }
    return this.#runUp?.to ?? this.#aim?.position ?? shown;
  }

  get playing() {
    return !this.#session.clock.paused && this.position < this.stepCount;
  }

  toggle() {
    if (this.playing) this.#command({ paused: true });
    else if (this.position >= this.stepCount) this.#command({ position: 0, paused: false });
    else if (this.#session.replica.lingering) {
      this.#command({ position: this.position, paused: false });
    } else this.#command({ paused: false });
  }

  /** @param {number} count negative to go back */
  step(count) {
    if (this.#barred) return;
    const { replica, role, scene } = this.#session;
    const to = this.position + count;
    const costly = scene && scene.state.walls.length > LARGE_MAZE && !replica.journal?.reaches(to);
    if (this.#runUp && to >= this.#runUp.from) {
      this.#runUp.to = to;
    } else if (count < 0 && to >= 0 && costly && role !== 'host') {
      // Going further back and replaying fills the journal, so one snapshot serves many steps.
      const from = Math.max(to - RUN_UP, 0);
      this.#command({ position: from, paused: true });
      this.#runUp = { from, to };
    } else {
      this.seek(to);
    }
  }

  /** Goes to a position and pauses there. @param {number} wanted */
  seek(wanted) {
    if (this.#barred) return;
    const { replica, role, clock } = this.#session;
    const position = Math.min(Math.max(wanted, 0), this.stepCount);
    const settled = this.position === replica.scene?.state.position && !replica.scene.state.sketch;
    if (role === 'host' || !settled || !replica.journal?.reaches(position)) {
      this.#command({ position, paused: true });
      return;
    }
    // The page holds these steps, so the server need only keep its clock still.
    replica.lingering = true;
    replica.journal.moveTo(position);
    this.#aim = null;
    delete clock.asked.position;
    if (!clock.paused || !clock.own) this.#command({ paused: true });
    this.#session.changed();
  }

  skipToSolve() {
    const hello = this.#session.scene?.hello;
    if (hello) this.#command({ position: solveStart(hello), paused: false });
  }

  /** From a step a second to the whole run in a second. @param {number} speed */
  setSpeed(speed) {
    this.#command({ speed: Math.min(Math.max(Math.round(speed), 1), Math.max(this.stepCount, 1)) });
  }

  /** Leaves a clock of our own for the run's. */
  follow() {
    this.#waiting = this.#aim = this.#runUp = null;
    this.#stopLingering();
    this.#session.clock.reset(false);
    this.#session.send({ type: 'follow' });
    this.#session.changed();
  }

  #stopLingering() {
    const { replica } = this.#session;
    replica.lingering = false;
    replica.journal?.moveTo(replica.journal.end);
  }

  /** @param {PlaybackChange} change */
  #command(change) {
    const session = this.#session;
    const { position } = change;
    if (this.#barred) return;
    if (typeof position === 'number' || change.paused === false) this.#runUp = null;
    if (typeof position === 'number') {
      // Behind what the server has sent, a snapshot will replace the state anyway.
      if (position < (session.replica.journal?.end ?? 0)) session.replica.lingering = false;
      else this.#stopLingering();
      this.#aim = { position, until: performance.now() + AIM_LIFETIME_MS };
    }
    if (change.paused === false) this.#aim = null;
    session.clock.own = session.role !== 'host';
    session.clock.ask(change);
    this.#waiting = { ...this.#waiting, ...change };
    session.changed();
    if (!this.#sending) this.#sendWaiting();
  }

  async #sendWaiting() {
    const session = this.#session;
    this.#sending = true;
    while (this.#waiting) {
      const playback = this.#waiting;
      this.#waiting = null;
      if (session.role === 'host') {
        await session
          .awaiting('commands', session.patch({ playback }, COMMAND_MS))
          .catch((error) => {
            this.#aim = this.#waiting = null;
            session.clock.reset(false);
            session.report(`${nameOf(playback)} was not confirmed. ${error.message}`);
          });
      } else {
        session.send({ type: 'playback', ...playback });
      }
      await new Promise((resolve) => setTimeout(resolve, COMMAND_GAP_MS));
    }
    this.#sending = false;
    session.changed();
  }
}
