// The waiting cells of a lane, in the order in which its solver will take them.

/** @import { Scene } from '../model/replica.js' */
/** @import { Lane, State } from '../model/state.js' */
/** @import { Values } from '../model/values.js' */
import { isExplored, isFrontier, NO_CELL, Seen } from '../model/state.js';
import { valuesOf } from '../model/values.js';

/** `byChance` says that the solver may take it before the one above.
 * @typedef {{cell: number, values: Values, backward: boolean, byChance: boolean}} Waiting */
/** @typedef {'f' | 'g' | 'h' | 'queue' | 'stack'} Order */

/** Far below a hundredth, and far above the error of a sum of square roots. */
const SAME = 1e-6;
/** Equal sums of parts that are rounded to hundredths can look this far apart. */
const SAME_IF_ROUNDED = 0.0101;

/** What a lane ranks its frontier by, or null if it has no rule that can be read off its cells.
 * @param {Scene} scene @param {number} index @returns {Order | null} */
export function orderOf({ hello }, index) {
  const { solver, options, ignores_g: ignoresG, counts_moves: countsMoves } = hello.lanes[index];
  // Where the halves of bidirectional A* overlap, a cell shows the values of only one.
  if (['log', 'ida-star', 'tour', 'bidirectional-astar'].includes(solver)) return null;
  if (solver === 'dfs') return 'stack';
  if (solver === 'dijkstra') return 'g';
  if (ignoresG) return 'h';
  return countsMoves ? 'queue' : options?.heuristic ? 'f' : null;
}

/** @param {Lane} lane @param {number} cell */
const isBackward = ({ seen }, cell) =>
  seen[cell] === Seen.frontierBackward || seen[cell] === Seen.exploredBackward;

/**
 * When each cell joined the frontier. A snapshot does not say, so the search is played again along
 * its parents: a cell's children join when it is taken, in the order of their sides.
 * @param {State} state @param {Lane} lane @param {number[]} roots
 * @param {(a: number, b: number, arrivals: Map<number, number>) => number} compare
 */
function replayArrivals(state, lane, roots, compare) {
  /** @type {Map<number, number[]>} */
  const children = new Map();
  lane.parent.forEach((parent, cell) => {
    if (parent !== NO_CELL) children.set(parent, [...(children.get(parent) ?? []), cell]);
  });
  /** @type {Map<number, number>} */
  const arrivals = new Map();
  /** With the next to be taken last. @type {number[]} */
  const queue = [];
  /** @param {number} cell */
  function join(cell) {
    arrivals.set(cell, arrivals.size);
    if (!isExplored(lane.seen[cell])) return;
    let place = queue.length;
    while (place && compare(cell, queue[place - 1], arrivals) >= 0) place--;
    queue.splice(place, 0, cell);
  }
  roots.forEach(join);
  for (let cell; (cell = queue.pop()) !== undefined; ) {
    const from = state.pointOf(cell);
    /** @param {number} child */
    const sideOf = (child) => state.lattice.sideTo(from, state.pointOf(child));
    const joining = (children.get(cell) ?? []).filter((child) => !arrivals.has(child));
    joining.sort((a, b) => sideOf(a) - sideOf(b)).forEach(join);
  }
  return arrivals;
}

/** @param {Scene} scene @param {number} index @param {number} most @returns {Waiting[]} */
export function nextWaiting(scene, index, most) {
  const { hello, state } = scene;
  const lane = state.lanes[index];
  const order = orderOf(scene, index);
  if (!order || state.sketch || state.position >= hello.lanes[index].search_end) return [];
  const read = valuesOf(scene, index);
  /** @type {Map<number, Values>} */
  const known = new Map();
  /** @param {number} cell */
  const valuesAt = (cell) => known.get(cell) ?? /** @type {Values} */ (known.set(cell, read(cell)).get(cell));

  /** @param {number} cell */
  function keyOf(cell) {
    if (order === 'stack') return -lane.g[lane.parent[cell]] || 0;
    const { g, h } = valuesAt(cell);
    if (order === 'queue') return (g ?? 0) + Number(isBackward(lane, cell)) / 2;
    return (order === 'h' ? 0 : (g ?? 0)) + (order === 'g' ? 0 : (h ?? 0));
  }
  /** @param {number} gap */
  const beyond = (gap, slack = SAME) => (Math.abs(gap) < slack ? 0 : gap);
  const ties = order === 'queue' ? 'oldest' : (hello.lanes[index].options?.ties ?? 'low-h');
  const byAge = ties === 'oldest' || ties === 'newest';
  const sign = ties === 'high-h' || ties === 'newest' ? -1 : 1;
  /** @type {(a: number, b: number, arrivals: Map<number, number>) => number} */
  const compare = (a, b, arrivals) => {
    /** @param {number} cell */
    const tie = (cell) => (byAge ? arrivals.get(cell) : valuesAt(cell).h) ?? 0;
    const slack = order !== 'f' || (valuesAt(a).exact && valuesAt(b).exact) ? SAME : SAME_IF_ROUNDED;
    return beyond(keyOf(a) - keyOf(b), slack) || sign * beyond(tie(a) - tie(b)) || a - b;
  };

  const roots = [hello.maze.start, ...hello.maze.goals].map((at) => state.cellAt(at)).filter((cell, at) => at === 0 || isBackward(lane, cell));
  const arrivals = byAge ? replayArrivals(state, lane, roots, compare) : new Map();
  /** @type {number[]} */
  const cells = [];
  for (let cell = 0; cell < lane.seen.length; cell++) if (isFrontier(lane.seen[cell])) cells.push(cell);
  cells.sort((a, b) => compare(a, b, arrivals));
  return cells.slice(0, most).map((cell, at) => ({
    cell,
    values: valuesAt(cell),
    backward: isBackward(lane, cell),
    byChance: order === 'stack' && at > 0 && lane.parent[cell] === lane.parent[cells[at - 1]],
  }));
}
