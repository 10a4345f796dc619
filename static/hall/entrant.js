/** @import { Point } from '../model/types.js' */
/** @import { Session } from '../net/session.js' */
/** @import { Entry } from './types.js' */
import { remembered } from '../net/storage.js';

/** A message may have 4,096 bytes. */
const CELLS_PER_MESSAGE = 300;
const SEND_GAP_MS = 60;
const RETRY_MS = 1000;

/** @typedef {{at: Point} | {lane: number}} Answer */
/** @typedef {{run?: string, round: number, answer?: Answer, cells?: Point[], accepted?: Entry}} Play */

/** crypto.randomUUID is missing on plain http, which a lecture hall's network often is. */
const newSecret = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * Our part in a round. What we play counts on this page at once, survives a reload, and is sent
 * until a server has it.
 */
export class Entrant {
  /** @type {Play} */
  play;
  /** Why the server will not take it, or empty. */
  refusal = '';

  #session;
  #secret;
  #saved = remembered('play');
  #open = false;
  /** How many of our moves this connection has had, or null before it has had any message. @type {number | null} */
  #sent = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const secret = remembered('player');
    this.#secret = secret.get() ?? newSecret();
    secret.set(this.#secret);
    this.play = JSON.parse(this.#saved.get() ?? '{"round": 0}');
    session.addEventListener('message', (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      if (detail.type === 'round') this.join(detail);
      if (detail.round !== this.play.round) return;
      if (detail.type === 'accepted') this.#keep({ accepted: detail });
      if (detail.type !== 'error') return;
      event.preventDefault();
      this.#refuse(detail);
    });
  }

  /** Each connection is told of the round, so this is also when to send again. @param {{round: number, open: boolean}} round */
  join({ round, open }) {
    const run = this.#session.run?.id;
    if (this.play.run !== run || this.play.round !== round) this.play = { run, round };
    this.#open = open;
    this.#sent = null;
    this.refusal = '';
    this.#sendSoon(0);
  }

  /** @param {Answer} answer */
  answer(answer) {
    this.#keep({ answer });
    this.#sent = null;
    this.#sendSoon(0);
  }

  /** @param {Point[]} cells all that have been entered */
  walk(cells) {
    this.#keep({ cells });
    this.#sendSoon(SEND_GAP_MS);
  }

  /** Whether the server has stored what we last played. */
  get settled() {
    const { answer, accepted } = this.play;
    if (!accepted || !answer) return Boolean(accepted);
    return 'at' in answer ? String(answer.at) === String(accepted.at) : answer.lane === accepted.lane;
  }

  /** @param {Partial<Play>} change */
  #keep(change) {
    this.#saved.set(JSON.stringify(Object.assign(this.play, change)));
    this.refusal = '';
  }

  /** @param {{status: number, detail: string}} problem */
  #refuse({ status, detail }) {
    if (status !== 503) {
      this.refusal = detail;
      return;
    }
    this.#sent = null;
    this.#sendSoon(RETRY_MS);
  }

  /** @param {number} delay */
  #sendSoon(delay) {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#open) this.#send();
    }, delay);
  }

  #send() {
    const { round, answer, cells } = this.play;
    /** @param {object} members */
    const send = (members) => this.#session.send({ round, player: this.#secret, ...members });
    if (answer && this.#sent === null && send({ type: 'answer', ...answer })) this.#sent = 0;
    // A walk of no moves puts us at the start, and spares us the crowd that is sent to screens.
    while (cells && (this.#sent === null || this.#sent < cells.length)) {
      const from = this.#sent ?? 0;
      const part = cells.slice(from, from + CELLS_PER_MESSAGE);
      if (!send({ type: 'walk', from, cells: part })) return;
      this.#sent = from + part.length;
    }
  }
}
