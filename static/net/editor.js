/** @import { MazeSpec, PlaybackChange, SolverSpec, Spec } from '../model/types.js' */
/** @import { Session } from './session.js' */
import { solveStart } from '../model/replica.js';
import * as specs from '../model/spec.js';
import { Trail } from '../model/trail.js';
import { call, Problem } from './api.js';
import { AT_END, autoplay } from './autoplay.js';
import { isDown, retryDelay } from './link.js';
import { Publisher } from './publisher.js';
import { remembered } from './storage.js';

export { autoplay, prefersStillness } from './autoplay.js';

/** Proxies refuse much longer addresses. */
const LONGEST_QUERY = 4000;
/** The server takes 16,000 characters of edits in one recipe. */
const EDITS_PER_RECIPE = 600;
const CONFLICT = 409;

/**
 * @typedef {object} Manner
 * @property {(reason: string, code?: string) => string} [excuse] words the server's refusal
 * @property {string} [idle] what to say if the maze is as it was
 * @property {object} [extras] more members for a host's request
 */

/**
 * Changes the maze and the solvers. Changes wait in one queue, through an outage too, and each is
 * made to the spec that the server has when its turn comes. All resolve with whether it was taken.
 */
export class Editor {
  /** An embedded page only watches. */
  locked = false;
  /** Asks a follower whether to leave the run. */
  mayLeave = async () => true;

  #session;
  #publisher;
  #saved = remembered('trail', 'sessionStorage');
  #trail = new Trail(JSON.parse(this.#saved.get() ?? '{}'));
  /** @type {Spec | null} */
  #seen = null;
  #busy = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#publisher = new Publisher(session);
    session.addEventListener('change', () => this.#busy || this.#findPlace());
  }

  get allowed() {
    return !this.locked && this.#session.role !== 'follower' && this.#session.spec !== null;
  }

  get canUndo() {
    return this.allowed && (this.#trail.back !== undefined || this.#busy);
  }

  get canRedo() {
    return this.allowed && this.#trail.forward !== undefined;
  }

  /**
   * @param {Partial<Spec> | ((spec: Spec) => Partial<Spec>)} parts
   * @param {PlaybackChange} [playback] @param {Manner} [manner]
   */
  async replace(parts, playback = autoplay(), manner = {}) {
    if (this.#session.role === 'follower' && !(await this.mayLeave())) return false;
    return this.#inTurn(manner, async () => {
      await this.#insist(
        async (spec) => ({ ...spec, ...(typeof parts === 'function' ? parts(spec) : parts) }),
        playback,
        manner,
      );
      this.#record();
    });
  }

  /** @param {SolverSpec[] | ((solvers: SolverSpec[]) => SolverSpec[])} change */
  setSolvers(change) {
    const hello = this.#session.scene?.hello;
    return this.replace(
      ({ solvers }) => ({ solvers: typeof change === 'function' ? change(solvers) : change }),
      autoplay(hello && solveStart(hello)),
    );
  }

  /** Adds one entry to the list. @param {string[]} edits such as `wall:3,4,e` @param {Manner} [manner] */
  edit(edits, manner = {}) {
    const session = this.#session;
    return this.#inTurn(manner, async () => {
      const playback = { ...AT_END, speed: session.clock.speed };
      const before = await this.#insist(
        async (spec) => ({ ...spec, maze: await edited(spec.maze, edits) }),
        playback,
      );
      // Only the server knows what an edit does, and a maze's id is a hash of its content.
      if (session.agreed?.maze.id !== before.maze.id) return this.#record();
      await this.#publisher.publish(before.spec, playback).catch(() => {});
      session.report(manner.idle ?? '');
    });
  }

  undo() {
    return this.#walk(-1, 'Nothing was undone.');
  }

  redo() {
    return this.#walk(1, 'Nothing was redone.');
  }

  /** Leaves a run for a page of one's own, at the same step. */
  copy() {
    return this.#inTurn({}, async () => {
      await this.#publisher.publish(this.#spec, { ...this.#playbackOnShow(), paused: true });
    });
  }

  /** Makes a run of what is on show, with us as its host, unless we are in one. Throws a Problem. */
  share() {
    const session = this.#session;
    return this.#enqueue(async () => {
      if (session.role !== 'alone' || !session.spec) return;
      const run = await this.#publisher.store(session.spec, this.#playbackOnShow());
      session.openRun({ id: run.id, token: run.host_token });
    });
  }

  /** The id of a run that holds what is on show and that nobody can change. Throws a Problem. */
  async freeze() {
    const { run } = this.#session;
    if (run?.alone) return run.id;
    return /** @type {string} */ ((await this.#publisher.store(this.#spec, AT_END)).id);
  }

  /**
   * Puts a user's log first in the race, in place of any other search of theirs, and parks on its
   * first fault. Throws a Problem.
   * @param {SolverSpec} log
   */
  async addLog(log) {
    const session = this.#session;
    if (session.role === 'follower' && !(await this.mayLeave())) return;
    await this.#enqueue(async () => {
      const { maze, solvers } = this.#spec;
      const others = solvers.filter(({ name }) => name !== 'log' || log.name !== 'log');
      await this.#publisher.publish({ maze, solvers: [log, ...others] }, AT_END);
      this.#record();
    });
    await session.settled();
  }

  get #spec() {
    return /** @type {Spec} */ (this.#session.spec);
  }

  /** @returns {PlaybackChange} */
  #playbackOnShow() {
    const { scene, clock, agreed } = this.#session;
    const behind = scene?.hello.trace !== agreed?.trace;
    const position = behind ? clock.confirmed.position : scene?.state.position;
    return { position, speed: clock.speed, paused: clock.paused };
  }

  /**
   * A press that seems to do nothing is repeated, so these do not wait for an outage to end.
   * @param {1 | -1} way @param {string} failure
   */
  #walk(way, failure) {
    const session = this.#session;
    const excuse = (/** @type {string} */ reason) => `${failure} ${reason}`;
    if (isDown(session.link)) {
      session.report(excuse('The server cannot be reached.'));
      return Promise.resolve(false);
    }
    return this.#inTurn({ excuse }, async () => {
      const target = way < 0 ? this.#trail.back : this.#trail.forward;
      if (!target) return;
      const playback = this.#atSameSpeed(target, AT_END);
      try {
        await this.#publisher.publish(target, playback);
        this.#findPlace(way);
      } catch (error) {
        const { status } = /** @type {Problem} */ (error);
        if (status === CONFLICT)
          throw new Problem(status, 'Another host has just changed the maze.');
        if (status !== 422 || !(target.maze.start || target.maze.goals)) throw error;
        // An old link keeps its ends beside the list, where they may stand in a wall that returns.
        const maze = specs.without(target.maze, ['start', 'goals']);
        await this.#publisher.publish({ ...target, maze }, playback);
      }
    });
  }

  /** A speed suits every maze of its size. @param {Spec} spec @param {PlaybackChange} playback */
  #atSameSpeed({ maze }, playback) {
    /** @param {MazeSpec} of */
    const size = (of) => String([of.width, of.height, of.id ?? of.base]);
    const { speed } = this.#session.clock;
    return size(maze) === size(this.#spec.maze) ? { speed, ...playback } : playback;
  }

  /**
   * Tries until the server takes the change or refuses it, and gives what it was made to.
   * @param {(spec: Spec) => Promise<Spec>} change @param {PlaybackChange} playback @param {Manner} manner
   */
  async #insist(change, playback, { extras } = {}) {
    const session = this.#session;
    /** An attempt that may have got through. @type {{before: import('./session.js').Content, sent: Spec} | null} */
    let unanswered = null;
    for (let failures = 0; ; failures++) {
      const before = session.agreed;
      if (!before) throw new Problem(400, 'There is no maze to change.');
      if (unanswered && specs.echoes(before.spec, unanswered.sent)) return unanswered.before;
      this.#findPlace();
      let sent = null;
      try {
        sent = await change(before.spec);
        await this.#publisher.publish(sent, this.#atSameSpeed(sent, playback), extras);
        return before;
      } catch (error) {
        if (!(error instanceof Problem) || !mayPass(error, failures)) throw error;
        if (sent && error.status !== CONFLICT) unanswered = { before, sent };
        if (error.status !== CONFLICT || failures > 0)
          await pause(retryDelay(Math.min(failures, 2)));
        await session.until(() => !isDown(session.link));
        const run = session.role === 'host' && (await session.ask('').catch(() => null));
        if (run) session.agree(run, run.playback.revision);
      }
    }
  }

  #record() {
    this.#seen = this.#spec;
    this.#trail.extend(this.#spec);
    this.#saved.set(JSON.stringify(this.#trail));
  }

  /** @param {1 | -1} [way] */
  #findPlace(way) {
    if (!this.allowed || this.#seen === this.#spec) return;
    this.#seen = this.#spec;
    this.#trail.find(this.#spec, way);
    this.#saved.set(JSON.stringify(this.#trail));
  }

  /** Reports a refusal. @param {Manner} manner @param {() => Promise<void>} change */
  async #inTurn({ excuse = String }, change) {
    const session = this.#session;
    if (this.locked || !session.spec) return false;
    try {
      await this.#enqueue(() => {
        session.report('');
        return change();
      });
      return true;
    } catch (error) {
      const { message, code } = /** @type {Problem} */ (error);
      session.report(excuse(message, code));
      // A new object, so that forms which hold the refused values fill in afresh.
      session.agreed = structuredClone(session.agreed);
      session.changed();
      return false;
    }
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    const done = this.#queue.then(async () => {
      this.#busy = true;
      try {
        await job();
      } finally {
        this.#busy = false;
        this.#findPlace();
      }
    });
    this.#queue = done.catch(() => {});
    return this.#session.awaiting('changes', done);
  }
}

/** An outage may last, but a server that keeps answering with an error means it.
 * @param {Problem} problem @param {number} failures */
function mayPass({ status, passing }, failures) {
  return [0, 502, 504, CONFLICT].includes(status) || (passing && status !== 507 && failures < 8);
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {MazeSpec} maze @param {string[]} edits */
async function edited(maze, edits) {
  // Edits count a recipe's cells, and those of a maze of blocks are not the ones on show.
  let result = maze.blocks ? await stored(maze) : maze;
  for (let first = 0; first < edits.length; first += EDITS_PER_RECIPE) {
    result = specs.withEntry(result, edits.slice(first, first + EDITS_PER_RECIPE));
    const last = first + EDITS_PER_RECIPE >= edits.length;
    if (!last || specs.queryText(specs.mazeQuery(result)).length > LONGEST_QUERY)
      result = await stored(result);
  }
  return result;
}

/** @param {MazeSpec} maze @returns {Promise<MazeSpec>} */
async function stored(maze) {
  const { id } = await call('mazes', { method: 'POST', body: maze });
  return { id };
}
