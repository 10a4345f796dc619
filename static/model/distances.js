/** @import { State } from './state.js' */
import { DIRECTIONS } from './shapes.js';

/** @typedef {{moves: Int32Array, farthest: number}} Distances `moves` is -1 where none leads. */

const EIGHT_WAYS = [...DIRECTIONS.keys()];

/**
 * The fewest moves from a cell to every other, through the maze as it stands.
 * @param {State} state @param {number} start @param {number} moveCount 8 allows diagonals
 * @returns {Distances}
 */
export function distancesFrom(state, start, moveCount) {
  const { lattice, walls } = state;
  const moves = new Int32Array(walls.length).fill(-1);
  const queue = new Int32Array(walls.length);
  let queued = 0;
  moves[start] = 0;
  queue[queued++] = start;
  for (let taken = 0; taken < queued; taken++) {
    const cell = queue[taken];
    const at = state.pointOf(cell);
    for (const way of moveCount === 8 ? EIGHT_WAYS : lattice.sidesOf(at)) {
      if (!state.canMove(at, way)) continue;
      const next = state.cellAt(lattice.beyond(at, way));
      if (moves[next] !== -1) continue;
      moves[next] = moves[cell] + 1;
      queue[queued++] = next;
    }
  }
  return { moves, farthest: moves[queue[queued - 1]] };
}
