/** @import { PlaybackChange, Point, Spec } from '../model/types.js' */
import { Replica } from '../model/replica.js';
import { isLog, queryText, specQuery } from '../model/spec.js';
import { call, Problem } from './api.js';
import { Stream } from './stream.js';

/** Words the server's reason for a refusal. @typedef {(reason: string, code?: string) => string} Excuse */

/**
 * What the page is watching, and the connection that feeds it: a spec of its own, or a run.
 * Emits `change` after anything changes, and `problem` with a message for the user.
 */
export class Session extends EventTarget {
  replica = new Replica();
  /** The spec last asked for, which the scene catches up with. @type {Spec | null} */
  spec = null;
  /** @type {{id: string, token: string | null} | null} */
  run = null;
  /** The clock as the server last gave it, and with the commands that are on their way. */
  confirmedClock = { paused: false, speed: 1, own: true };
  clock = this.confirmedClock;
  viewers = 0;
  /** @type {'working' | 'live' | 'reconnecting' | 'failed'} */
  status = 'working';
  /** Why the status is `failed`. @type {Problem | null} */
  failure = null;

  /** @type {Stream | null} */
  #stream = null;
  /** The query of a stream that has not greeted us yet. @type {URLSearchParams | null} */
  #opening = null;
  #messageMs = 0;
  /** The spec to go back to if a new one is refused. @type {Spec | null} */
  #accepted = null;
  /** For the spec last asked for. @type {Excuse} */
  #excuse = String;
  #refusals = 0;
  /** @type {(positions: (number | null)[]) => void} */
  #onFound = () => {};
  /** Keeps a host's changes in order. @type {Promise<unknown>} */
  #patches = Promise.resolve();

  get scene() {
    return this.replica.scene;
  }

  /** @returns {'alone' | 'host' | 'follower'} */
  get role() {
    if (!this.run) return 'alone';
    return this.run.token ? 'host' : 'follower';
  }

  /** Watches a query on a clock of our own, storing nothing. @param {URLSearchParams} query */
  openQuery(query) {
    this.run = null;
    this.#connect(query);
  }

  /** @param {string} id @param {string | null} token */
  openRun(id, token) {
    this.run = { id, token };
    this.viewers = 0;
    this.#connect(new URLSearchParams());
  }

  /**
   * Shows another spec: to everyone if we host a run, and otherwise here alone.
   * @param {Spec} spec @param {PlaybackChange} playback @param {Excuse} excuse
   * @returns {Promise<boolean>} false if it was refused, which is reported
   */
  async load(spec, playback, excuse = String) {
    // Solvers that are left out stay as they are, with the entries of any log among them.
    const solvers = spec.solvers === this.spec?.solvers ? undefined : spec.solvers;
    const refusals = this.#refusals;
    this.spec = spec;
    this.#excuse = excuse;
    if (this.role === 'host') await this.#swap({ maze: spec.maze, solvers, playback });
    else this.openQuery(withPlayback(specQuery(spec), playback));
    await this.settled();
    return this.#refusals === refusals;
  }

  /** @param {object} change */
  async #swap(change) {
    this.#setStatus('working');
    try {
      const run = await this.patch(change);
      if (run.trace === this.scene?.hello.trace) this.#setStatus('live');
    } catch (error) {
      this.#takeBack(/** @type {Problem} */ (error));
      this.#setStatus('live');
    }
  }

  /** @param {Problem} refusal of the spec last asked for */
  #takeBack(refusal) {
    // A new object, so that forms which hold the refused values fill in afresh.
    this.spec = this.#accepted = structuredClone(this.#accepted);
    this.#refusals++;
    this.report(this.#excuse(refusal.message, refusal.code));
  }

  /** Changes the run as its host. @param {object} body @returns {Promise<any>} */
  patch(body) {
    const { id, token } = this.run ?? {};
    const request = { method: 'PATCH', body, token: token ?? undefined };
    const answer = this.#patches.then(() => call(`runs/${id}`, request));
    this.#patches = answer.catch(() => {});
    return answer;
  }

  /** @param {object} message */
  send(message) {
    this.#stream?.send(message);
  }

  /**
   * For each lane, the position just after it first expands a cell.
   * @param {Point} at @returns {Promise<(number | null)[]>}
   */
  find(at) {
    this.send({ type: 'find', at });
    return new Promise((resolve) => (this.#onFound = resolve));
  }

  /** Resolves once what was asked for is on show, or has failed. */
  async settled() {
    while (this.status === 'working') {
      await new Promise((resolve) => this.addEventListener('change', resolve, { once: true }));
    }
  }

  /** Says that we are working for as long as a request takes.
   * @template T @param {Promise<T>} request */
  async whileWorking(request) {
    if (this.status === 'live') this.#setStatus('working');
    try {
      return await request;
    } finally {
      if (this.status === 'working' && this.spec === this.#accepted) this.#setStatus('live');
    }
  }

  changed() {
    this.dispatchEvent(new Event('change'));
  }

  /** @param {unknown} error empty text withdraws the last report */
  report(error) {
    const detail = error instanceof Error ? error.message : String(error);
    this.dispatchEvent(new CustomEvent('problem', { detail }));
  }

  /** @param {Session['status']} status */
  #setStatus(status) {
    this.status = status;
    this.changed();
  }

  /** @param {URLSearchParams} query */
  #connect(query) {
    this.#stream?.close();
    this.#opening = query;
    this.replica.lingering = false;
    this.#setStatus('working');
    this.#stream = new Stream({
      path: () => {
        const text = queryText(this.#opening ?? this.#resumingQuery());
        return `${this.run ? `runs/${this.run.id}/` : ''}stream${text && `?${text}`}`;
      },
      message: (message) => this.#receive(message),
      spent: (ms) => (this.#messageMs += ms),
      lost: () => this.#setStatus('reconnecting'),
      refused: (problem) => this.#refused(problem),
    });
  }

  /** The milliseconds that messages have taken since the last call. */
  takeMessageTime() {
    const ms = this.#messageMs;
    this.#messageMs = 0;
    return ms;
  }

  #resumingQuery() {
    const { scene, journal } = this.replica;
    const query = this.run || !this.spec ? new URLSearchParams() : specQuery(this.spec);
    if (!scene || !journal) return query;
    query.set('trace', scene.hello.trace);
    query.set('from', String(journal.end));
    return this.run ? query : withPlayback(query, this.#ownPlayback());
  }

  /** @returns {PlaybackChange} */
  #ownPlayback() {
    const { paused, speed } = this.clock;
    return { paused, speed, position: this.replica.journal?.end };
  }

  /** @param {Problem} problem */
  #refused(problem) {
    if (!this.run && this.#accepted && this.spec !== this.#accepted) {
      this.#takeBack(problem);
      this.#connect(this.#resumingQuery());
    } else {
      this.failure = problem;
      this.#setStatus('failed');
    }
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case 'hello':
        this.#greet(message);
        break;
      case 'snapshot':
        this.replica.takeSnapshot(message);
        if (message.part < message.parts) return;
        if (this.spec === this.#accepted) this.status = 'live';
        break;
      case 'steps':
        if (!this.replica.takeSteps(message)) this.#stream?.reopen();
        break;
      case 'playback':
        this.clock = this.confirmedClock = {
          paused: message.paused,
          speed: message.speed,
          own: message.own,
        };
        break;
      case 'viewers':
        this.viewers = message.count;
        break;
      case 'found':
        this.#onFound(message.positions);
        break;
      case 'error':
        this.report(new Problem(message.status, message.detail));
        break;
    }
    this.changed();
  }

  /** @param {import('../model/types.js').Hello} hello */
  #greet(hello) {
    const held = this.scene?.hello.trace === hello.trace;
    const wasLookingBack = this.run && this.status === 'reconnecting' && this.clock.own;
    if (held && wasLookingBack && !this.#opening) {
      this.send({ type: 'playback', ...this.#ownPlayback() });
    }
    this.#opening = null;
    this.spec = this.#accepted = withKnownLogs(hello.spec, this.spec);
    this.status = held ? 'live' : 'working';
    this.replica.takeHello(hello);
  }
}

/** @param {URLSearchParams} query @param {PlaybackChange} playback */
export function withPlayback(query, playback) {
  for (const [name, value] of Object.entries(playback)) {
    if (value !== undefined) query.set(name, String(value));
  }
  return query;
}

/**
 * The server's spec names a log without its entries. Keeps those that this page sent.
 * @param {Spec} spec @param {Spec | null} known @returns {Spec}
 */
function withKnownLogs({ maze, solvers }, known) {
  const logs = known?.solvers.filter(isLog) ?? [];
  return {
    maze,
    solvers: solvers.map((solver) =>
      isLog(solver) ? (logs.find((log) => log.title === solver.title) ?? solver) : solver,
    ),
  };
}
