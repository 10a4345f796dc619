// A tour may pass a cell many times, which a cell's one letter of path cannot say. So its walk
// comes whole in `hello`.

/** @import { Lattice } from './lattice.js' */
/** @import { LaneResult, Point } from './types.js' */
import { samePoint } from './lattice.js';

/** `arrivals` has, for each stop, the place in `cells` where the tour takes it.
 * @typedef {{cells: Point[], arrivals: number[]}} Tour */

/** @type {WeakMap<LaneResult, Tour>} */
const tours = new WeakMap();

/** @param {LaneResult} result @param {Point} start @param {Lattice} lattice */
export function tourOf(result, start, lattice) {
  const known = tours.get(result);
  if (known) return known;
  const cells = [start];
  for (const digit of result.walk ?? '')
    cells.push(lattice.beyond(cells[cells.length - 1], Number(digit)));
  let place = 0;
  const arrivals = (result.stops ?? []).map((stop) => {
    while (place < cells.length && !samePoint(cells[place], stop)) place++;
    return place;
  });
  tours.set(result, { cells, arrivals });
  return { cells, arrivals };
}

/** How much of its path a lane has traced, from 0 to 1. @param {LaneResult} result @param {number} position */
export const progressOf = ({ search_end: from, end }, position) =>
  Math.min(Math.max((position - from) / (end - from), 0), 1);
