/** @import { State } from './state.js' */
import { BLOCKED, DIRECTIONS } from './state.js';

/** @typedef {{moves: Int32Array, farthest: number}} Distances `moves` is -1 where none leads. */

/**
 * The fewest moves from a cell to every other, through the maze as it stands.
 * @param {State} state @param {number} start @param {number} moveCount 4 or 8
 * @returns {Distances}
 */
export function distancesFrom({ width, walls, terrain }, start, moveCount) {
  const offsets = DIRECTIONS.map(([dx, dy]) => dy * width + dx);
  /** @type {(cell: number, side: number) => boolean} */
  const open = (cell, side) =>
    !(walls[cell] & (1 << side)) && terrain[cell + offsets[side]] !== BLOCKED;
  /** @type {(cell: number, a: number, b: number) => boolean} */
  const openCorner = (cell, a, b) =>
    open(cell, a) && open(cell, b) && open(cell + offsets[a], b) && open(cell + offsets[b], a);

  const moves = new Int32Array(walls.length).fill(-1);
  const queue = new Int32Array(walls.length);
  let queued = 0;
  moves[start] = 0;
  queue[queued++] = start;
  for (let taken = 0; taken < queued; taken++) {
    const cell = queue[taken];
    for (let way = 0; way < moveCount; way++) {
      const next = cell + offsets[way];
      const legal = way < 4 ? open(cell, way) : openCorner(cell, way - 4, (way - 3) % 4);
      if (!legal || moves[next] !== -1) continue;
      moves[next] = moves[cell] + 1;
      queue[queued++] = next;
    }
  }
  return { moves, farthest: moves[queue[queued - 1]] };
}
