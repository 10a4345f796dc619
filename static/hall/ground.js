// Moves and places by cell number, on every shape.

/** @import { Scene } from '../model/replica.js' */
/** @import { State } from '../model/state.js' */

const DIAGONALS = [4, 5, 6, 7];

/** The legal moves from a cell. @param {Scene} scene @param {number} cell */
export function exitsOf({ hello, state }, cell) {
  const { lattice } = state;
  const at = state.pointOf(cell);
  const diagonals = hello.maze.moves === 8 ? DIAGONALS : [];
  return [...lattice.sidesOf(at), ...diagonals]
    .filter((side) => state.canMove(at, side))
    .map((side) => ({ side, cell: state.cellAt(lattice.beyond(at, side)), length: diagonals.includes(side) ? Math.SQRT2 : 1 }));
}

/** @param {State} state @param {number} cell */
export const centreOf = (state, cell) => state.lattice.centre(state.pointOf(cell));
