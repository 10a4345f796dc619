/** @import { Point } from './types.js' */

const decimal = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const rough = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** @param {number | null | undefined} value */
export const number = (value) => (typeof value === 'number' ? decimal.format(value) : '–');

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;

/** @param {number} microseconds */
export function duration(microseconds) {
  if (microseconds < 999.5) return `${rough.format(microseconds)} µs`;
  if (microseconds < 999500) return `${rough.format(microseconds / 1e3)} ms`;
  return `${rough.format(microseconds / 1e6)} s`;
}

/** @param {Point} at */
export const point = ([x, y]) => `(${x},\u00a0${y})`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** `room_min` becomes "Room min". @param {string} name */
export const label = (name) => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');
