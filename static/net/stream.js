import { apiUrl, Problem, send } from './api.js';

const FIRST_DELAY_MS = 400;
const LONGEST_DELAY_MS = 10000;
const FINAL_CLOSE_CODES = [1007, 1008, 1009];
const UPGRADE_REQUIRED = 426;

/** Random, so that a whole hall does not return at once. @param {number} failures in a row */
export function retryDelay(failures) {
  const ceiling = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** failures);
  return ceiling * (0.5 + Math.random() / 2);
}

/**
 * @typedef {object} Listener
 * @property {() => string} path asked at each attempt, so that it can say where to resume
 * @property {(message: any) => void} message
 * @property {(ms: number) => void} spent on parsing and handling that message
 * @property {() => void} lost another attempt will follow
 * @property {(problem: Problem) => void} refused none will
 */

/** A websocket that reconnects until it is closed or refused. */
export class Stream {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.reopen();
  }

  reopen() {
    this.close();
    const path = this.#listener.path();
    const socket = new WebSocket(apiUrl(path).href.replace(/^http/, 'ws'));
    this.#socket = socket;
    let greeted = false;
    /** @type {Problem | null} */
    let problem = null;
    socket.onmessage = ({ data }) => {
      const began = performance.now();
      const message = JSON.parse(data);
      problem = message.type === 'error' ? new Problem(message.status, message.detail, message.code) : null;
      if (message.type === 'hello') {
        greeted = true;
        this.#failures = 0;
      }
      if (greeted) this.#listener.message(message);
      this.#listener.spent(performance.now() - began);
    };
    socket.onclose = async ({ code }) => {
      if (FINAL_CLOSE_CODES.includes(code)) {
        problem ??= new Problem(400, 'The server closed the connection.');
      } else {
        problem = greeted ? null : await refusalOf(path);
      }
      if (this.#socket !== socket) return;
      if (problem && !problem.passing) return this.#listener.refused(problem);
      this.#timer = window.setTimeout(() => this.reopen(), retryDelay(this.#failures++));
      this.#listener.lost();
    };
  }

  /** Drops the message if there is no connection. @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}

/** Browsers hide why an upgrade failed, but a plain request gets the same answer. @param {string} path */
async function refusalOf(path) {
  const error = await send(path).catch((problem) => problem);
  return error instanceof Problem && error.status !== UPGRADE_REQUIRED ? error : null;
}
