// What a lane held before the last step, as far as that step overwrote it. The state after a
// `reach` is the same whether the cell was new or its g fell; this tells them apart.

/** @import { State } from './state.js' */
/** @import { Step } from './types.js' */
import { isFrontier, NO_AMOUNT, NO_CELL, Seen, seenAfter, toAmount } from './state.js';

export class Prior {
  /** Known only if the step expands a cell. */
  head = NO_CELL;
  /** Those that were waiting, explored or ruled out. @type {Map<number, {seen: number, g: number}>} */
  cells = new Map();
  /** The cells that had an estimate already. @type {Set<number>} */
  estimated = new Set();

  /** @param {number} cell @param {number} seen @param {number} g */
  keep(cell, seen, g) {
    if (seen === Seen.not || seen === Seen.numbered || seen === Seen.scanned) return;
    this.cells.set(cell, { seen, g: isFrontier(seen) ? g : NO_AMOUNT });
  }
}

/** Reads them from a state that is about to take the step. @param {State} state @param {Step} step */
export function priorsBefore(state, step) {
  const priors = state.lanes.map(() => new Prior());
  for (const event of step) {
    if (event.lane === undefined || !event.at) continue;
    const [lane, prior] = [state.lanes[event.lane], priors[event.lane]];
    const cell = state.cellAt(event.at);
    if (event.op === 'expand') prior.head = lane.head;
    if (event.op === 'estimate' && lane.h[cell] !== NO_AMOUNT) prior.estimated.add(cell);
    if (seenAfter(event)) prior.keep(cell, lane.seen[cell], lane.g[cell]);
  }
  return priors;
}

/**
 * The same, from a snapshot.
 * @param {State} state after its last step
 * @param {Step} earlier the events that this step overwrote, newest first
 */
export function priorsFrom(state, earlier) {
  return state.lanes.map((_, lane) => {
    const prior = new Prior();
    const step = state.lastStep.filter((event) => event.lane === lane);
    const own = earlier.filter((event) => event.lane === lane);
    const head = own.find(({ op }) => op === 'expand');
    if (head && step.some(({ op }) => op === 'expand')) prior.head = state.cellAt(head.at);
    const changed = new Set(step.filter(seenAfter).map(({ at }) => state.cellAt(at)));
    for (const event of own) {
      const cell = state.cellAt(event.at);
      if (event.op === 'estimate') prior.estimated.add(cell);
      else if (changed.delete(cell)) prior.keep(cell, seenAfter(event), toAmount(event.g ?? null));
    }
    return prior;
  });
}
