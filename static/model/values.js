// A cell's g, h and f. Events round g and h to hundredths, and the sum of those can be off by one:
// enough to make A* seem to take the wrong cell. So each is worked out again, and trusted only if
// it rounds to what was sent.

/** @import { Scene } from './replica.js' */
/** @import { Point } from './types.js' */
import { number } from './format.js';
import { fromAmount, NO_CELL, Seen } from './state.js';

/** `h` includes the weight. `exact` is false if g or h is known only to two decimals.
 * @typedef {{g: number | null, h: number | null, weight: number, exact: boolean}} Values */

/** @type {Record<string, (dx: number, dy: number) => number>} */
const DISTANCES = {
  manhattan: (dx, dy) => dx + dy,
  euclidean: Math.hypot,
  octile: (dx, dy) => Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy),
  chebyshev: Math.max,
};
/** A pane's numbers are all worked out in each frame. */
const MOST_GOALS = 64;

/** @param {string} heuristic @param {Point} a @param {Point} b */
const distance = (heuristic, a, b) =>
  DISTANCES[heuristic]?.(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) ?? NaN;

/** @param {number} exact @param {number} sent */
const agrees = (exact, sent) => Math.abs(exact - sent) <= 0.00501;

/** Reads one lane's values, until the state next changes.
 * @param {Scene} scene @param {number} index @returns {(cell: number, sent?: {g?: number, h?: number}) => Values} */
export function valuesOf({ hello, state }, index) {
  const lane = state.lanes[index];
  const { options = {}, objective, counts_moves: countsMoves } = hello.lanes[index];
  const { heuristic, weight = 1, moves } = options;
  const line = objective === 'any-angle' ? 'euclidean' : 'octile';
  const wholeCosts = countsMoves || (moves !== 8 && line === 'octile');
  /** @param {number} cell */
  const isBackward = (cell) =>
    lane.seen[cell] === Seen.frontierBackward || lane.seen[cell] === Seen.exploredBackward;

  /** @type {Map<number, number>} */
  const costs = new Map();
  /** Adds up the moves by way of the parents. NaN if those form a cycle. @param {number} cell */
  function costOf(cell) {
    const trail = [];
    for (let at = cell; at !== NO_CELL && !costs.has(at); at = lane.parent[at]) {
      costs.set(at, NaN);
      trail.push(at);
    }
    for (const at of trail.reverse()) {
      const from = lane.parent[at];
      const length = from === NO_CELL ? 0 : distance(line, state.pointOf(from), state.pointOf(at));
      const entered = isBackward(at) && from !== NO_CELL ? from : at;
      costs.set(at, (costs.get(from) ?? 0) + length * state.terrain[entered]);
    }
    return costs.get(cell) ?? NaN;
  }

  /** @param {number} cell */
  function estimateOf(cell) {
    const targets = isBackward(cell) ? [hello.maze.start] : hello.maze.goals.slice(0, MOST_GOALS);
    const at = state.pointOf(cell);
    return weight * Math.min(...targets.map((target) => distance(heuristic, at, target)));
  }

  return (cell, sent = {}) => {
    let exact = true;
    /** @type {(rounded: number | null, work: (cell: number) => number) => number | null} */
    const refine = (rounded, work) => {
      if (rounded === null) return null;
      const worked = work(cell);
      exact &&= agrees(worked, rounded);
      return agrees(worked, rounded) ? worked : rounded;
    };
    const [g, h] = [sent.g ?? fromAmount(lane.g[cell]), sent.h ?? fromAmount(lane.h[cell])];
    const values = { g: wholeCosts ? g : refine(g, costOf), h: refine(h, estimateOf), weight };
    // A sum with a whole number rounds as its other part did.
    return { ...values, exact: exact || wholeCosts || g === 0 || h === 0 };
  };
}

/** `g + h`, or with a weight `g + 3 × h`. @param {number} weight */
export const formula = (weight) => (weight === 1 ? 'g + h' : `g + ${number(weight)} × h`);

/** The estimate before its weight. @param {Values} values */
export const plainH = ({ h, weight }) => (h ?? 0) / (weight || 1);

/** To no more decimals than are sure. @param {Values} values */
export function totalOf({ g, h, exact }) {
  const f = (g ?? 0) + (h ?? 0);
  return number(exact ? f : Math.round(f * 10) / 10);
}

/** `2 + 3 × 4 = 14`, with `≈` where the parts as written give another sum. @param {Values} values */
export function sumOf(values) {
  const { g, weight, exact } = values;
  /** @param {number} value */
  const written = (value) => Math.round(value * 100) / 100;
  const sum = number(written(g ?? 0) + written(weight) * written(plainH(values)));
  const times = weight === 1 ? '' : `${number(weight)} × `;
  const sign = exact && sum === totalOf(values) ? '=' : '≈';
  return `${number(g)} + ${times}${number(plainH(values))} ${sign} ${totalOf(values)}`;
}
