// The life of a connection as a table. It has no socket, timer or DOM: connection.js brings those.

/**
 * @typedef {'opening' | 'live' | 'quiet' | 'doubted' | 'waiting' | 'retrying' | 'ended'} LinkState
 * @typedef {'greeted' | 'heard' | 'overdue' | 'woke' | 'dropped' | 'refused'} LinkEvent
 */

/**
 * What each event leads to. One that is not listed changes nothing.
 * @type {Record<LinkState, Partial<Record<LinkEvent, LinkState>>>}
 */
export const TRANSITIONS = {
  // The first attempt, which awaits `hello`.
  opening: { greeted: 'live', overdue: 'waiting', dropped: 'waiting', refused: 'ended' },
  live: { overdue: 'quiet', woke: 'doubted', dropped: 'waiting', refused: 'ended' },
  // Nothing has come for a while, as in any pause, and a ping is out.
  quiet: {
    heard: 'live',
    overdue: 'waiting',
    woke: 'doubted',
    dropped: 'waiting',
    refused: 'ended',
  },
  // The device woke or changed network, or a request failed. A ping is out, with little time.
  doubted: { heard: 'live', overdue: 'waiting', dropped: 'waiting', refused: 'ended' },
  waiting: { overdue: 'retrying', woke: 'retrying' },
  retrying: {
    greeted: 'live',
    overdue: 'waiting',
    woke: 'retrying',
    dropped: 'waiting',
    refused: 'ended',
  },
  ended: {},
};

/**
 * The milliseconds until a state is overdue. `live` and `quiet` add up to the longest that a
 * silent death goes unnoticed; `waiting` is the first of the growing delays.
 */
export const PATIENCE = {
  opening: 10000,
  live: 5000,
  quiet: 6000,
  doubted: 2000,
  waiting: 400,
  retrying: 8000,
};

const LONGEST_DELAY_MS = 10000;

/** Random, so that a whole hall does not return at once. @param {number} failures in a row */
export function retryDelay(failures, first = PATIENCE.waiting) {
  return Math.min(LONGEST_DELAY_MS, first * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** @param {LinkState} state */
export const isUp = (state) => state === 'live' || state === 'quiet' || state === 'doubted';

/** @param {LinkState} state */
export const isDown = (state) => state === 'waiting' || state === 'retrying';
