// Takes a new spec to the server, by whichever way our role has.

/** @import { PlaybackChange, SolverSpec, Spec } from '../model/types.js' */
/** @import { Session } from './session.js' */
import { isLog, specQuery } from '../model/spec.js';
import { call, Problem } from './api.js';
import { isDown } from './link.js';

/** A log as the server echoes it: named, but without its entries. @param {SolverSpec} solver */
const nameOf = (solver) => JSON.stringify(Object.entries(solver).sort());

export class Publisher {
  #session;
  /** Users' logs with their entries, by their names. @type {Map<string, SolverSpec>} */
  #logs = new Map();
  /** The trace whose logs are among them. */
  #fetched = '';

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * Resolves once the server has agreed: for everyone if we host a run, and otherwise here alone.
   * Throws a Problem if it has not, and then we watch what we did before.
   * @param {Spec} spec @param {PlaybackChange} playback @param {object} [extras] more for a run
   */
  async publish(spec, playback, extras) {
    const session = this.#session;
    if (session.role === 'host') return this.#swap(spec, playback, extras);
    const before = { run: session.run, own: session.clock.own };
    if (spec.solvers.some(isLog)) {
      const run = await this.store(spec, playback);
      session.openRun({ id: run.id, token: null, alone: true }, playback);
    } else {
      await this.#keepLogs();
      session.openQuery(specQuery(spec), playback);
    }
    await session.until(() => session.opened || session.failure || isDown(session.link));
    if (session.opened) return;
    const problem = session.failure ?? new Problem(0, 'The server cannot be reached.');
    session.reopen(before.run, before.own);
    throw problem;
  }

  /** Makes a run. @param {Spec} spec @param {PlaybackChange} playback */
  async store({ maze, solvers }, playback) {
    const body = { maze, solvers: await this.#whole(solvers), playback };
    return call('runs', { method: 'POST', body });
  }

  /** @param {Spec} spec @param {PlaybackChange} playback @param {object} [extras] */
  async #swap({ maze, solvers }, playback, extras) {
    const session = this.#session;
    const trace = session.agreed?.trace;
    // Solvers that are left out stay as they are, with the entries of any log among them.
    const changed = solvers === session.spec?.solvers ? undefined : await this.#whole(solvers);
    const run = await session.patch({
      maze,
      solvers: changed,
      playback,
      if_trace: trace,
      ...extras,
    });
    session.agree(run, run.playback.revision);
  }

  /** @param {SolverSpec[]} solvers */
  async #whole(solvers) {
    await this.#keepLogs();
    return solvers.map((solver) => this.#logs.get(nameOf(solver)) ?? solver);
  }

  /** Fetches the entries of the logs on show, before we leave the only place that has them. */
  async #keepLogs() {
    const { agreed, run } = this.#session;
    if (!run || !agreed?.spec.solvers.some(isLog) || this.#fetched === agreed.trace) return;
    const { solvers } = await this.#session.ask('spec');
    agreed.spec.solvers.forEach((solver, lane) => {
      if (isLog(solver) && solvers[lane]?.name === solver.name)
        this.#logs.set(nameOf(solver), solvers[lane]);
    });
    this.#fetched = agreed.trace;
  }
}
