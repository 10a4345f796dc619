// Follows the path of a pointer through the cells of any shape, or along their sides. Each goes
// from neighbour to neighbour, so a quick stroke leaves no gap.

/** @import { Lattice } from './lattice.js' */
/** @import { Point } from './types.js' */
import { distance } from './lattice.js';

/** @template {{place: Point}} Move
 * @param {Point} from @param {Point} target @param {Move[]} moves the one that ends nearest, if it gains */
function nearer(from, target, moves) {
  const best = moves.sort((a, b) => distance(a.place, target) - distance(b.place, target))[0];
  return best && distance(best.place, target) < distance(from, target) - 1e-9 ? best : null;
}

/** Places along a line, close enough that following them keeps to it. @param {Point} from @param {Point} to @returns {Point[]} */
export function placesAlong(from, to) {
  const count = Math.ceil(distance(from, to) * 2);
  return Array.from({ length: count }, (_, index) => [
    from[0] + ((to[0] - from[0]) * (index + 1)) / count,
    from[1] + ((to[1] - from[1]) * (index + 1)) / count,
  ]);
}

/**
 * Crosses sides from a cell to the one at a place, and gives that.
 * @param {Lattice} lattice @param {Point} start @param {Point} place
 * @param {(at: Point, side: number) => void} cross
 */
export function followCells(lattice, start, place, cross) {
  const end = lattice.locate(place);
  for (let at = start; ;) {
    const moves = lattice
      .sidesOf(at)
      .map((side) => ({ side, place: lattice.centre(lattice.beyond(at, side)) }));
    const move = nearer(lattice.centre(at), lattice.centre(end), moves);
    if (!move) return end;
    cross(at, move.side);
    at = lattice.beyond(at, move.side);
  }
}

/** @param {Lattice} lattice @param {Point} place */
export function nearestCorner(lattice, place) {
  const corners = lattice.outline(lattice.locate(place)).map(({ from }) => from);
  return corners.sort((a, b) => distance(a, place) - distance(b, place))[0];
}

/** The sides that meet at a corner, each with its other end. @param {Lattice} lattice @param {Point} corner */
function sidesAt(lattice, corner) {
  // Eight looks find every cell round a corner.
  return Array.from({ length: 8 }, (_, look) => 0.2 + (look * Math.PI) / 4).flatMap((angle) => {
    const at = lattice.locate([corner[0] + Math.cos(angle) / 10, corner[1] + Math.sin(angle) / 10]);
    return lattice.sidesOf(at).flatMap((side) => {
      const { from, to } = lattice.edge(at, side);
      return distance(from, corner) < 1e-6 ? [{ at, side, place: to }] : [];
    });
  });
}

/**
 * Runs along sides from a corner to the one nearest a place, and gives that.
 * @param {Lattice} lattice @param {Point} start @param {Point} place
 * @param {(at: Point, side: number) => void} trace
 */
export function followSides(lattice, start, place, trace) {
  for (let corner = start; ;) {
    const move = nearer(corner, place, sidesAt(lattice, corner));
    if (!move) return corner;
    trace(move.at, move.side);
    corner = move.place;
  }
}
