/** @import { Hello, PlaybackChange, Point, Spec } from '../model/types.js' */
/** @import { Problem, Request } from './api.js' */
/** @import { Playback } from './clock.js' */
import { Replica } from '../model/replica.js';
import { specQuery, withPlayback } from '../model/spec.js';
import { call } from './api.js';
import { Clock } from './clock.js';
import { Connection } from './connection.js';
import { streamPath } from './head-start.js';
import { isDown, PATIENCE } from './link.js';

/**
 * A run that we host (with its token) or follow. One that is watched `alone` only holds users'
 * logs, which a query cannot: it never changes, and we keep a clock of our own.
 * @typedef {{id: string, token: string | null, alone?: boolean}} Run
 */

/** What the server has, as `hello` and a run's document both say it.
 * @typedef {Pick<Hello, 'trace' | 'spec' | 'maze'>} Content */

/** An outage in which the run played on for fewer seconds than this is not worth going back over. */
const NOTICEABLE_SECONDS = 1.5;

/**
 * What the page is watching, and the connection that feeds it: a query of its own, or a run.
 * Emits `change` after anything changes, `problem` with words for the user, `message` with each of
 * the stream's, and `greeted` after each `hello`.
 */
export class Session extends EventTarget {
  replica = new Replica();
  clock = new Clock();
  /** What the server last agreed to, which the scene catches up with. @type {Content | null} */
  agreed = null;
  /** @type {Run | null} */
  run = null;
  viewers = 0;
  /** How many changes of the maze, and how many of the run's clock, await the server. */
  pending = { changes: 0, commands: 0 };
  /** Where we were when an outage began, if the run has played on since. @type {number | null} */
  leftAt = null;

  /** @type {Connection | null} */
  #connection = null;
  #patience;
  /** What a stream was opened for, until it greets us. @type {{query: URLSearchParams, playback: PlaybackChange} | null} */
  #opening = null;
  /** A `hello` whose `playback` is yet to come. @type {Hello | null} */
  #greeting = null;
  /** The run's revision when `agreed` was set. */
  #revision = 0;
  #messageMs = 0;
  /** @type {{at: Point, resolve: (positions: (number | null)[]) => void} | null} */
  #finding = null;
  /** Keeps a host's changes in order. @type {Promise<unknown>} */
  #patches = Promise.resolve();

  constructor(patience = PATIENCE) {
    super();
    this.#patience = patience;
  }

  get scene() {
    return this.replica.scene;
  }

  /** @returns {Spec | null} */
  get spec() {
    return this.agreed?.spec ?? null;
  }

  /** @returns {'alone' | 'host' | 'follower'} */
  get role() {
    if (!this.run || this.run.alone) return 'alone';
    return this.run.token ? 'host' : 'follower';
  }

  get link() {
    return this.#connection?.state ?? 'opening';
  }

  /** Why the status is `failed`. @returns {Problem | null} */
  get failure() {
    return this.#connection?.refusal ?? null;
  }

  /** Whether the stream last opened has greeted us. */
  get opened() {
    return this.#opening === null;
  }

  /** @returns {'working' | 'live' | 'reconnecting' | 'failed'} */
  get status() {
    if (this.link === 'ended') return 'failed';
    if (isDown(this.link)) return 'reconnecting';
    return this.#awaitsMaze() || this.#greeting || this.pending.changes > 0 ? 'working' : 'live';
  }

  get progress() {
    return this.replica.progress;
  }

  /** Watches a query on a clock of our own, storing nothing.
   * @param {URLSearchParams} query @param {PlaybackChange} playback */
  openQuery(query, playback) {
    this.#open(null, query, playback);
  }

  /** @param {Run} run @param {PlaybackChange} playback if it is watched alone */
  openRun(run, playback = {}) {
    this.#open(run, new URLSearchParams(), playback);
  }

  /** Goes back to what we had before a stream that never greeted us.
   * @param {Run | null} run @param {boolean} own whether we had a clock of our own */
  reopen(run, own) {
    this.run = run;
    this.#opening = null;
    this.clock.reset(own);
    this.#connect();
  }

  /** Checks the connection, or tries again now. For when there is reason to think it has changed. */
  wake() {
    this.#connection?.meet('woke');
  }

  /** Gives the connection up, and tries again soon. */
  drop() {
    this.#connection?.meet('dropped');
  }

  close() {
    this.#connection?.close();
  }

  /** A request about the run, with our token. @param {string} path @param {Request} request */
  ask(path, request = {}) {
    const { id, token } = this.run ?? {};
    return call(`runs/${id}${path && `/${path}`}`, { token: token ?? undefined, ...request });
  }

  /** Changes the run as its host. @param {object} body @param {number} [patience] @returns {Promise<any>} */
  patch(body, patience) {
    const answer = this.#patches.then(() => this.ask('', { method: 'PATCH', body, patience }));
    this.#patches = answer.catch((problem) => problem.status === 0 && this.wake());
    return answer;
  }

  /** The stream and the answers to requests overtake each other, so the older is ignored.
   * @param {Content} content @param {number} revision */
  agree({ trace, spec, maze }, revision) {
    if (this.role === 'host' && revision < this.#revision) return;
    this.#revision = revision;
    this.agreed = { trace, spec, maze };
  }

  /** @param {object} message @returns {boolean} false if there is no connection */
  send(message) {
    return this.#connection?.send(message) ?? false;
  }

  /**
   * For each lane, the position just after it first expands a cell.
   * @param {Point} at @returns {Promise<(number | null)[]>}
   */
  find(at) {
    this.send({ type: 'find', at });
    return new Promise((resolve) => (this.#finding = { at, resolve }));
  }

  /** Resolves once what was asked for is on show, or has failed. */
  settled() {
    return this.until(() => this.status === 'live' || this.status === 'failed');
  }

  /** @param {() => unknown} condition tested at each change */
  async until(condition) {
    while (!condition()) {
      await new Promise((resolve) => this.addEventListener('change', resolve, { once: true }));
    }
  }

  /** Counts a request as pending for as long as it takes.
   * @template T @param {'changes' | 'commands'} kind @param {Promise<T>} request */
  async awaiting(kind, request) {
    this.pending[kind]++;
    this.changed();
    try {
      return await request;
    } finally {
      this.pending[kind]--;
      this.changed();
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

  /** The milliseconds that messages have taken since the last call. */
  takeMessageTime() {
    const ms = this.#messageMs;
    this.#messageMs = 0;
    return ms;
  }

  #awaitsMaze() {
    return !this.opened || !this.scene || this.scene.hello.trace !== this.agreed?.trace;
  }

  /** @param {Run | null} run @param {URLSearchParams} query @param {PlaybackChange} playback */
  #open(run, query, playback) {
    this.run = run;
    this.viewers = this.#revision = 0;
    this.leftAt = null;
    this.#opening = { query, playback };
    this.clock.reset(this.role === 'alone');
    this.#connect();
  }

  #connect() {
    this.close();
    this.#greeting = null;
    this.#connection = new Connection(
      {
        path: () => this.#path(),
        expectsMuch: () => this.#awaitsMaze() || this.progress !== null,
        message: (message) => this.#receive(message),
        spent: (ms) => (this.#messageMs += ms),
        moved: () => this.changed(),
      },
      this.#patience,
    );
    this.changed();
  }

  #path() {
    const { run, spec, scene } = this;
    const query = new URLSearchParams(
      this.#opening?.query ?? (run || !spec ? '' : specQuery(spec)),
    );
    if (!run) withPlayback(query, this.#ownPlayback());
    // A sketch's values come only with a snapshot.
    if (this.opened && scene && !scene.state.sketch) {
      query.set('trace', scene.hello.trace);
      query.set('from', String(this.replica.journal?.end));
    }
    return streamPath(run?.id, query);
  }

  #ownPlayback() {
    if (this.#opening) return this.#opening.playback;
    const shown = this.#awaitsMaze() ? this.clock.confirmed.position : this.scene?.state.position;
    return this.clock.resumed(shown, this.replica.lingering);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === 'hello') this.#greet(message);
    else if (message.type === 'playback') this.#takePlayback(message);
    else if (message.type === 'snapshot') this.replica.takeSnapshot(message);
    else if (message.type === 'steps' && !this.replica.takeSteps(message)) this.drop();
    else if (message.type === 'rewind' && !this.replica.rewind(message.position))
      this.send({ type: 'resync' });
    else if (message.type === 'viewers') this.viewers = message.count;
    else if (message.type === 'found') this.#takeFound(message.positions);
    const event = new CustomEvent('message', { detail: message, cancelable: true });
    if (this.dispatchEvent(event) && message.type === 'error') this.report(message.detail);
    this.changed();
  }

  /** @param {(number | null)[]} positions */
  #takeFound(positions) {
    this.#finding?.resolve(positions);
    this.#finding = null;
  }

  /** @param {Hello} hello */
  #greet(hello) {
    const { clock, run } = this;
    const resumed = this.opened && this.agreed?.trace === hello.trace;
    if (!resumed) {
      this.leftAt = this.#finding = null;
      this.replica.lingering = false;
      clock.reset(this.role === 'alone');
    }
    // A query has said our clock already, unless it was moved while we were connecting.
    if (clock.own && (run || resumed)) this.send({ type: 'playback', ...this.#ownPlayback() });
    if (this.#finding) this.send({ type: 'find', at: this.#finding.at });
    // Only a host's requests can overtake it, and its revision comes with the clock.
    if (this.role === 'host') this.#greeting = hello;
    else this.agree(hello, 0);
    this.#opening = null;
    this.replica.takeHello(hello);
    this.dispatchEvent(new Event('greeted'));
  }

  /** @param {Playback} playback */
  #takePlayback(playback) {
    const before = this.clock.confirmed;
    const hello = this.#greeting;
    this.#greeting = null;
    if (hello) this.agree(hello, playback.revision);
    if (!this.clock.confirm(playback)) return;
    const shown = this.scene?.state.position ?? 0;
    const untouched = !before.own && before.revision === playback.revision;
    const missed = playback.position - shown > NOTICEABLE_SECONDS * playback.speed;
    const reachedEnd = playback.position > shown && playback.position === hello?.step_count;
    if (!untouched) this.leftAt = null;
    else if (hello && !this.#awaitsMaze() && !playback.paused && (missed || reachedEnd))
      this.leftAt ??= shown;
  }
}
