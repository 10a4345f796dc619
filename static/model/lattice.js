// So many cells of one shape: all that the page knows of neighbours and of where cells lie.

/** @import { Edge, Probe } from './shapes.js' */
/** @import { Point } from './types.js' */
import { DIRECTIONS, ringLength, SHAPES, turnOf } from './shapes.js';

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const ALL_DIRECTIONS = [...DIRECTIONS.keys()];
/** No part of a cell is further than this from its centre. */
export const CELL_REACH = 1.2;

/** @param {Point} a @param {Point} b */
export const samePoint = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Lattice {
  #shape;

  /** @param {{width: number, height: number, shape?: string}} maze */
  constructor({ width, height, shape = 'square' }) {
    this.#shape = SHAPES[shape];
    this.shape = shape;
    this.width = width;
    this.height = height;
    this.isSquare = shape === 'square';
    /** The walls of a closed cell. */
    this.allWalls = this.#shape.sides;
    const [across, down] = this.#shape.extent(width, height);
    /** The drawing runs from 0, 0 to here. */
    this.extent = { width: across, height: down };
  }

  /** @param {number} y */
  rowLength(y) {
    return this.shape === 'circle' ? ringLength(y) : this.width;
  }

  /** @param {Point} at */
  has([x, y]) {
    return x >= 0 && y >= 0 && y < this.height && x < this.rowLength(y);
  }

  /** Clockwise, those on the outer edge too. @param {Point} at */
  sidesOf(at) {
    return this.#shape.sidesOf(at[0], at[1]);
  }

  /** It may lie outside. A square also takes its diagonals. @param {Point} at @param {number} side */
  beyond(at, side) {
    return this.#shape.beyond(at[0], at[1], side);
  }

  /** A square's diagonals included; -1 if the cells are not adjacent. @param {Point} from @param {Point} to */
  sideTo(from, to) {
    const ways = this.isSquare ? ALL_DIRECTIONS : this.sidesOf(from);
    return ways.find((way) => samePoint(this.beyond(from, way), to)) ?? -1;
  }

  /** The side that leads most nearly that way on the screen. @param {Point} at @param {number[]} way */
  sideTowards(at, [dx, dy]) {
    const here = this.centre(at);
    /** @param {number} side */
    const score = (side) => {
      const next = this.beyond(at, side);
      const there = this.centre(next);
      const along = ((there[0] - here[0]) * dx + (there[1] - here[1]) * dy) / distance(here, there);
      // Of two that tie, keep to the column, so that going up does not drift.
      return along + (next[0] === at[0] ? 1e-6 : 0);
    };
    return this.sidesOf(at).reduce((best, side) => (score(side) > score(best) ? side : best));
  }

  /** @param {Point} at */
  centre(at) {
    return this.#shape.centre(at[0], at[1], this.height);
  }

  /** @param {Point} at @param {number} side @returns {Edge} */
  edge(at, side) {
    return this.#shape.edge(at[0], at[1], side, this.height);
  }

  /** Each edge starts where the last one ends. @param {Point} at */
  outline(at) {
    return this.sidesOf(at).map((side) => this.edge(at, side));
  }

  /** @param {number} left @param {number} top @param {Probe} into */
  probe(left, top, into = { x: 0, y: 0, side: 0, gap: 0 }) {
    into.gap = Infinity;
    this.#shape.probe(left, top, this.height, into);
    return into;
  }

  /** The cell at a place, which may lie outside. @param {Point} place @returns {Point} */
  locate(place) {
    const { x, y } = this.probe(place[0], place[1]);
    return [x, y];
  }

  /** Visits every cell that touches a box of the drawing, and a few near it.
   * @param {Box} box @param {(x: number, y: number) => void} visit */
  eachIn(box, visit) {
    if (this.shape === 'circle') return this.#eachInRings(box, visit);
    const [x0, y0] = this.locate([box.left, box.top]);
    const [x1, y1] = this.locate([box.right, box.bottom]);
    for (let y = Math.max(y0 - 1, 0); y <= Math.min(y1 + 1, this.height - 1); y++) {
      for (let x = Math.max(x0 - 2, 0); x <= Math.min(x1 + 2, this.width - 1); x++) visit(x, y);
    }
  }

  /** @param {Box} box @param {(x: number, y: number) => void} visit */
  #eachInRings(box, visit) {
    const middle = this.height - 0.5;
    const [left, right] = [box.left - middle, box.right - middle];
    const [top, bottom] = [box.top - middle, box.bottom - middle];
    const nearest = Math.hypot(Math.max(left, -right, 0), Math.max(top, -bottom, 0));
    const farthest = Math.hypot(Math.max(-left, right), Math.max(-top, bottom));
    // Seen from the middle, a box that does not hold it spans under half a turn.
    const towards = turnOf(left + right, top + bottom);
    const offsets = [left, right].flatMap((dx) =>
      [top, bottom].map((dy) => ((turnOf(dx, dy) - towards + 1.5) % 1) - 0.5),
    );
    const [from, to] = nearest > 0 ? [Math.min(...offsets), Math.max(...offsets)] : [0, 1];
    for (let y = Math.round(nearest); y <= Math.min(Math.round(farthest), this.height - 1); y++) {
      const length = ringLength(y);
      const first = Math.floor((towards + from) * length);
      const last = Math.min(Math.floor((towards + to) * length), first + length - 1);
      for (let x = first; x <= last; x++) visit(x & (length - 1), y);
    }
  }
}
