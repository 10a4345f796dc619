/** @import { LinkEvent, LinkState } from './link.js' */
import { apiUrl, Problem, send } from './api.js';
import { dial } from './head-start.js';
import { Inbox } from './inbox.js';
import { isUp, retryDelay, TRANSITIONS } from './link.js';

const FINAL_CLOSE_CODES = [1007, 1008, 1009];
const UPGRADE_REQUIRED = 426;
const MOST_SLACK = 8;

/**
 * @typedef {object} Listener
 * @property {() => string} path asked at each attempt, so that it can say where to resume
 * @property {() => boolean} expectsMuch whether silence may be a maze being built or sent
 * @property {(message: any) => void} message
 * @property {(ms: number) => void} spent on parsing and handling that message
 * @property {() => void} moved to another state
 */

/** Runs the table of link.js on a websocket, until it is closed or refused. */
export class Connection {
  /** @type {LinkState} */
  state = 'opening';
  /** Why it ended, unless we closed it. @type {Problem | null} */
  refusal = null;

  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** Multiplies our patience, so that a large maze gets through a slow link in the end. */
  #slack = 1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #listener;
  #patience;

  /** @param {Listener} listener @param {typeof import('./link.js').PATIENCE} patience */
  constructor(listener, patience) {
    this.#listener = listener;
    this.#patience = patience;
    this.#enter('opening');
  }

  /** @param {LinkEvent} event */
  meet(event) {
    const next = TRANSITIONS[this.state][event];
    if (!next) return;
    if (event === 'overdue' && next === 'waiting' && this.#listener.expectsMuch())
      this.#slack = Math.min(this.#slack * 2, MOST_SLACK);
    this.#enter(next);
    this.#listener.moved();
  }

  /** @param {object} message @returns {boolean} false if there is no connection */
  send(message) {
    if (isUp(this.state)) this.#socket?.send(JSON.stringify(message));
    return isUp(this.state);
  }

  close() {
    this.#enter('ended');
  }

  /** @param {LinkState} state */
  #enter(state) {
    this.state = state;
    if (!isUp(state)) this.#hangUp();
    if (state === 'opening' || state === 'retrying') this.#dial();
    if (state === 'quiet' || state === 'doubted') this.send({ type: 'ping' });
    this.#startTimer();
  }

  #startTimer() {
    const { state } = this;
    clearTimeout(this.#timer);
    if (state === 'ended') return;
    const ms =
      state === 'waiting'
        ? retryDelay(this.#failures++, this.#patience.waiting)
        : this.#patience[state] * this.#slack;
    this.#timer = setTimeout(() => this.meet('overdue'), ms);
  }

  #hangUp() {
    this.#socket?.close();
    this.#socket = null;
  }

  #dial() {
    const path = this.#listener.path();
    const { socket, received } = dial(apiUrl(path));
    this.#socket = socket;
    const current = () => this.#socket === socket;
    /** The last message, if it was an error. @type {Problem | null} */
    let complaint = null;
    const inbox = new Inbox(
      (text) => {
        if (!current()) return;
        const began = performance.now();
        const message = JSON.parse(text);
        complaint =
          message.type === 'error'
            ? new Problem(message.status, message.detail, message.code)
            : null;
        this.#hear(message);
        this.#listener.spent(performance.now() - began);
      },
      () => current() && this.meet('dropped'),
    );
    for (const data of received) inbox.add(data);
    socket.onmessage = ({ data }) => inbox.add(data);
    socket.onerror = () => {};
    socket.onclose = async ({ code }) => {
      await inbox.emptied();
      if (!current()) return;
      let problem = null;
      if (FINAL_CLOSE_CODES.includes(code))
        problem = complaint ?? new Problem(400, 'The server closed the connection.');
      else if (!isUp(this.state)) problem = await refusalOf(path);
      if (!current()) return;
      this.refusal = problem?.passing === false ? problem : null;
      this.meet(this.refusal ? 'refused' : 'dropped');
    };
  }

  /** @param {{type: string}} message */
  #hear(message) {
    if (!isUp(this.state) && message.type !== 'hello') return;
    this.#failures = 0;
    this.meet(isUp(this.state) ? 'heard' : 'greeted');
    this.#listener.message(message);
    if (!this.#listener.expectsMuch()) this.#slack = 1;
    if (this.state === 'live') this.#startTimer();
  }
}

/** Browsers hide why an upgrade failed, but a plain request gets the same answer. @param {string} path */
async function refusalOf(path) {
  const error = await send(path).catch((problem) => problem);
  return error instanceof Problem && error.status !== UPGRADE_REQUIRED ? error : null;
}
