// What one lane did in the last step, from its events and the state before and after them. The
// sentence and the lit lines of pseudocode are both made from this, so they cannot disagree.

/** @import { Scene } from './replica.js' */
/** @import { TraceEvent } from './types.js' */
import { Prior } from './prior.js';
import { isFrontier, NO_AMOUNT, NO_CELL, Seen, seenAfter, toAmount } from './state.js';

/**
 * An event, and what it meant for its cell.
 *
 * | op | `kind` |
 * |---|---|
 * | reach | `new`; `lower` or `requeue` if it was waiting; `reopen`; `meet` if the other half of the search had it |
 * | expand | `visit`; `revisit`; `rebound` if the step goes back down to a cell that it had left |
 * | estimate | `number` or `renumber` |
 * | any other | the op |
 *
 * @typedef {TraceEvent & {cell: number, kind: string, oldG: number}} Deed
 */

/** @param {Scene} scene @param {number} index the lane @returns {Deed[]} */
export function deedsOf({ state }, index) {
  const prior = state.priors[index] ?? new Prior();
  const { parent } = state.lanes[index];
  const cells = new Map(prior.cells);
  const estimated = new Set(prior.estimated);
  return state.lastStep
    .filter((event) => event.lane === index)
    .map((event) => {
      const cell = event.at ? state.cellAt(event.at) : NO_CELL;
      const before = cells.get(cell);
      let kind = event.op;
      if (event.op === 'reach') kind = kindOfReach(event, before);
      if (event.op === 'expand') {
        const again = before && !isFrontier(before.seen);
        kind = !again ? 'visit' : descends(parent, cell, prior.head) ? 'rebound' : 'revisit';
      }
      if (event.op === 'estimate') {
        kind = estimated.has(cell) ? 'renumber' : 'number';
        estimated.add(cell);
      }
      if (seenAfter(event))
        cells.set(cell, { seen: seenAfter(event), g: toAmount(event.g ?? null) });
      return { ...event, cell, kind, oldG: before?.g ?? NO_AMOUNT };
    });
}

/** @param {TraceEvent} event @param {{seen: number, g: number}} [before] */
function kindOfReach({ g, backward = false }, before) {
  if (!before) return 'new';
  const wasBackward = [Seen.frontierBackward, Seen.exploredBackward].includes(before.seen);
  if (wasBackward !== backward) return 'meet';
  if (!isFrontier(before.seen)) return 'reopen';
  return g !== undefined && before.g !== NO_AMOUNT && toAmount(g) < before.g ? 'lower' : 'requeue';
}

/** @param {Int32Array} parent @param {number} cell @param {number} ancestor */
function descends(parent, cell, ancestor) {
  // Parents can form a cycle.
  for (let at = parent[cell], left = parent.length; at !== NO_CELL && left > 0; left--) {
    if (at === ancestor) return true;
    at = parent[at];
  }
  return false;
}
