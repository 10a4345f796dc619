/** @import { MazeSpec, PlaybackChange, SolverSpec, Spec } from '../model/types.js' */
/** @import { Excuse, Session } from './session.js' */
import { solveStart } from '../model/replica.js';
import * as specs from '../model/spec.js';
import { call } from './api.js';

/** Proxies refuse much longer addresses. */
const LONGEST_QUERY = 4000;
/** The server takes 16,000 characters of edits in one recipe. */
const EDITS_PER_RECIPE = 1000;
/** @type {PlaybackChange} */
const AT_END = { position: 'end', paused: true };

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** How a new maze starts: playing, unless the user wants no motion. @returns {PlaybackChange} */
export function autoplay(position = 0) {
  return prefersStillness() ? AT_END : { position, paused: false };
}

/** Changes the maze and the solvers, and turns a page of one's own into a run. */
export class Editor {
  #session;
  /** What each change to the maze replaced. @type {Partial<Spec>[]} */
  #undoable = [];
  /** Each change starts from the result of the last, and gives whether it was taken. */
  #queue = Promise.resolve(false);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get allowed() {
    return this.#session.role !== 'follower' && this.#session.spec !== null;
  }

  get canUndo() {
    return this.allowed && (this.#undoable.length > 0 || Boolean(this.#session.spec?.maze.edits));
  }

  /** @param {Partial<Spec>} parts @param {PlaybackChange} [playback] @param {Excuse} [excuse] */
  replace(parts, playback = autoplay(), excuse) {
    return this.#change((spec) => this.#loadUndoably(spec, parts, playback, excuse));
  }

  /** @param {SolverSpec[]} solvers */
  setSolvers(solvers) {
    return this.#change((spec) => {
      const hello = this.#session.scene?.hello;
      const playback = autoplay(hello && solveStart(hello));
      return this.#session.load({ maze: spec.maze, solvers: this.#sendable(solvers) }, playback);
    });
  }

  /** @param {string[]} edits such as `wall:3,4,e` @param {Excuse} [excuse] */
  edit(edits, excuse) {
    return this.#revise(async (maze) => {
      let edited = maze;
      for (let first = 0; first < edits.length; first += EDITS_PER_RECIPE) {
        edited = await folded(
          specs.withEdits(edited, edits.slice(first, first + EDITS_PER_RECIPE)),
        );
      }
      return edited;
    }, excuse);
  }

  /** @param {Pick<MazeSpec, 'start' | 'goals'>} ends */
  moveEnds(ends) {
    return this.#revise((maze) => folded({ ...maze, ...ends }));
  }

  undo() {
    return this.#change((spec) => this.#takeBackLast(spec));
  }

  /** Leaves a run for a page of one's own, at the same step. */
  copy() {
    const { spec, scene, clock } = this.#session;
    if (!spec) return;
    const playback = { position: scene?.state.position, speed: clock.speed, paused: true };
    this.#session.load(spec, playback);
  }

  /** Makes a run of what is on show, with us as its host, unless it is a run already. */
  async share() {
    await this.#session.settled();
    const { spec, scene, clock, role } = this.#session;
    if (role !== 'alone') return;
    const playback = { position: scene?.state.position, speed: clock.speed, paused: clock.paused };
    const run = await call('runs', { method: 'POST', body: { ...spec, playback } });
    this.#session.openRun(run.id, run.host_token);
  }

  /**
   * Adds a user's log as the first lane and parks on its first fault. A log is stored with a run,
   * so this makes one unless we host one already.
   * @param {SolverSpec} log
   */
  async addLog(log) {
    const session = this.#session;
    if (!session.spec) return;
    const { maze, solvers } = session.spec;
    const spec = { maze, solvers: [log, ...solvers.filter((solver) => !specs.isLog(solver))] };
    const body = { ...spec, playback: AT_END };
    const hosting = session.role === 'host';
    const run = await (hosting ? session.patch(body) : call('runs', { method: 'POST', body }));
    session.spec = spec;
    session.openRun(run.id, run.host_token ?? session.run?.token);
    const position = run.results[0].check?.position;
    if (position !== undefined) await session.patch({ playback: { position } });
  }

  /** A log's entries are known only to the page that sent them. @param {SolverSpec[]} solvers */
  #sendable(solvers) {
    const kept = solvers.filter((solver) => !specs.isLog(solver) || solver.log);
    if (kept.length < solvers.length) {
      this.#session.report('Your own search left the race. Paste its log again to bring it back.');
    }
    return kept;
  }

  /** @param {Spec} spec the one on show */
  #takeBackLast(spec) {
    const { maze, solvers } = this.#undoable.pop() ?? {};
    const earlier = {
      maze: maze ?? specs.withoutLastEdit(spec.maze),
      solvers: solvers ? this.#sendable(solvers) : spec.solvers,
    };
    return this.#session.load(earlier, AT_END);
  }

  /** @param {(maze: MazeSpec) => Promise<MazeSpec>} revise @param {Excuse} [excuse] */
  #revise(revise, excuse) {
    const session = this.#session;
    return this.#change(async (spec) => {
      const before = session.scene?.hello.maze.id;
      const maze = await revise(spec.maze);
      const taken = await this.#loadUndoably(spec, { maze }, AT_END, excuse);
      // Only the server knows what an edit does, and a maze's id is a hash of its content.
      const idle = taken && session.status === 'live' && session.scene?.hello.maze.id === before;
      // Left in the spec, it would be a step to undo after a reload too.
      return idle && session.spec ? this.#takeBackLast(session.spec) : taken;
    });
  }

  /** @param {Spec} spec @param {Partial<Spec>} parts @param {PlaybackChange} playback @param {Excuse} [excuse] */
  async #loadUndoably(spec, parts, playback, excuse) {
    const taken = await this.#session.load({ ...spec, ...parts }, playback, excuse);
    if (taken) this.#undoable.push(parts.solvers ? spec : { maze: spec.maze });
    return taken;
  }

  /** @param {(spec: Spec) => Promise<boolean>} change */
  #change(change) {
    const session = this.#session;
    this.#queue = this.#queue.then(async () => {
      await session.settled();
      session.report('');
      try {
        return session.spec !== null && (await change(session.spec));
      } catch (error) {
        session.report(error);
        return false;
      } finally {
        session.changed();
      }
    });
    return this.#queue;
  }
}

/** Stores a maze whose query has grown too long, and goes on from its id. @param {MazeSpec} maze */
async function folded(maze) {
  if (specs.queryText(specs.mazeQuery(maze)).length <= LONGEST_QUERY) return maze;
  const { id } = await call('mazes', { method: 'POST', body: maze });
  return /** @type {MazeSpec} */ ({ id });
}
