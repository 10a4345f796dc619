/** @import { Point } from '../model/types.js' */
/** @import { Lattice } from '../model/lattice.js' */
/** @import { Frame } from './camera.js' */
import { CELL_REACH } from '../model/lattice.js';

/**
 * Draws on a canvas in units of cells. Shapes gather until `fill` or `stroke`. The centre of the
 * square x, y is at x, y; for a cell of any shape, ask `at`.
 */
export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Frame} frame @param {Lattice} lattice */
  constructor(context, frame, lattice) {
    this.lattice = lattice;
    this.context = context;
    this.frame = frame;
    context.lineCap = context.lineJoin = 'round';
    context.beginPath();
  }

  /** The size of a cell in CSS pixels, which decides how much detail fits. */
  get cellSize() {
    return this.frame.size / devicePixelRatio;
  }

  /** @param {number} cells @param {number} least in CSS pixels */
  atLeast(cells, least) {
    return Math.max(cells, least / this.cellSize);
  }

  /** Where a cell's centre is. @param {Point} cell @returns {Point} */
  at(cell) {
    const [x, y] = this.lattice.centre(cell);
    return [x - 0.5, y - 0.5];
  }

  /** The pixel at the middle of a column. @param {number} column */
  x(column) {
    return this.frame.left + (column + 0.5) * this.frame.size;
  }

  /** @param {number} row */
  y(row) {
    return this.frame.top + (row + 0.5) * this.frame.size;
  }

  /** @param {number} x @param {number} y @param {number} radius */
  circle(x, y, radius) {
    const pixels = radius * this.frame.size;
    this.context.moveTo(this.x(x) + pixels, this.y(y));
    this.context.arc(this.x(x), this.y(y), pixels, 0, 2 * Math.PI);
  }

  /** @param {number} x @param {number} y @param {number} half of its side */
  square(x, y, half) {
    const pixels = half * this.frame.size;
    this.context.rect(this.x(x) - pixels, this.y(y) - pixels, 2 * pixels, 2 * pixels);
  }

  /** One side of a cell. @param {Point} cell @param {number} side @param {boolean} joined to the last */
  side(cell, side, joined = false) {
    const { from, to, arc } = this.lattice.edge(cell, side);
    if (!joined) this.context.moveTo(this.x(from[0] - 0.5), this.y(from[1] - 0.5));
    if (arc) this.#arc(arc.radius, arc.from, arc.to);
    else this.context.lineTo(this.x(to[0] - 0.5), this.y(to[1] - 0.5));
  }

  /** @param {Point} cell */
  outline(cell) {
    this.lattice.sidesOf(cell).forEach((side, index) => this.side(cell, side, index > 0));
    this.context.closePath();
  }

  /** From centre to centre; within a ring, along it. @param {Point} from @param {Point} to */
  move(from, to) {
    const [x, y] = this.at(from);
    if (this.lattice.shape !== 'circle' || from[1] !== to[1])
      return this.line(x, y, ...this.at(to));
    const length = this.lattice.rowLength(from[1]);
    const ahead = ((to[0] - from[0] + 1.5 * length) % length) - length / 2;
    this.context.moveTo(this.x(x), this.y(y));
    this.#arc(from[1], (from[0] + 0.5) / length, (from[0] + 0.5 + ahead) / length);
  }

  /** Round the middle of a circle, in turns from the top. @param {number} radius @param {number} from @param {number} to */
  #arc(radius, from, to) {
    const middle = this.lattice.height - 1;
    const [start, end] = [(from - 0.25) * 2 * Math.PI, (to - 0.25) * 2 * Math.PI];
    this.context.arc(
      this.x(middle),
      this.y(middle),
      radius * this.frame.size,
      start,
      end,
      to < from,
    );
  }

  /** Around the cells between two corners. @param {Point} from @param {Point} to */
  rectangle([left, top], [right, bottom]) {
    if (!this.lattice.isSquare) return this.#rim([left, top], [right, bottom]);
    const { size } = this.frame;
    this.context.rect(
      this.x(left - 0.5),
      this.y(top - 0.5),
      (right - left + 1) * size,
      (bottom - top + 1) * size,
    );
  }

  /** @param {Point} from @param {Point} to */
  #rim([left, top], [right, bottom]) {
    const { lattice } = this;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= Math.min(right, lattice.rowLength(y) - 1); x++) {
        for (const side of lattice.sidesOf([x, y])) {
          const [nextX, nextY] = lattice.beyond([x, y], side);
          if (nextX < left || nextX > right || nextY < top || nextY > bottom)
            this.side([x, y], side);
        }
      }
    }
  }

  /** @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
  line(x0, y0, x1, y1) {
    this.context.moveTo(this.x(x0), this.y(y0));
    this.context.lineTo(this.x(x1), this.y(y1));
  }

  /** @param {Point[]} points */
  polyline([first, ...rest]) {
    this.context.moveTo(this.x(first[0]), this.y(first[1]));
    for (const [x, y] of rest) this.context.lineTo(this.x(x), this.y(y));
  }

  /** With two points it is a diamond, with five a star.
   * @param {Point} at @param {number} points @param {number} outer @param {number} inner */
  star([x, y], points, outer, inner) {
    this.polyline(
      Array.from({ length: 2 * points }, (_, corner) => {
        const radius = corner % 2 ? inner : outer;
        const angle = (corner * Math.PI) / points;
        return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
      }),
    );
    this.context.closePath();
  }

  /** @param {string} colour @param {string} [halo] an outline that parts it from what is behind */
  fill(colour, halo) {
    if (halo) {
      this.context.strokeStyle = halo;
      this.context.lineWidth = 2.5 * devicePixelRatio;
      this.context.stroke();
    }
    this.context.fillStyle = colour;
    this.context.fill();
    this.context.beginPath();
  }

  /** @param {string} colour @param {number} width */
  stroke(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width * this.frame.size;
    this.context.stroke();
    this.context.beginPath();
  }

  /** @param {number} opacity @param {() => void} draw */
  faded(opacity, draw) {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }

  /** @param {number} width of the maze @param {(cell: number, x: number, y: number) => void} visit */
  eachVisible(width, visit) {
    const { x0, x1, y0, y1 } = this.frame;
    if (this.lattice.isSquare) {
      for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) visit(y * width + x, x, y);
      return;
    }
    const visible = cellsInView(this.lattice, this.frame);
    for (let i = 0; i < visible.length; i += 3) visit(visible[i], visible[i + 1], visible[i + 2]);
  }
}

/** Panes mostly share one view, and it mostly stays from frame to frame. */
let lastView = { key: '', cells: /** @type {number[]} */ ([]) };

/** The number, x and y of each cell in turn. @param {Lattice} lattice @param {Frame} frame */
function cellsInView(lattice, { x0, x1, y0, y1 }) {
  const key = [lattice.shape, lattice.width, lattice.height, x0, x1, y0, y1].join();
  if (lastView.key === key) return lastView.cells;
  lastView = { key, cells: [] };
  lattice.eachIn({ left: x0, top: y0, right: x1, bottom: y1 }, (x, y) => {
    const [left, top] = lattice.centre([x, y]);
    if (
      left < x0 - CELL_REACH ||
      left > x1 + CELL_REACH ||
      top < y0 - CELL_REACH ||
      top > y1 + CELL_REACH
    )
      return;
    lastView.cells.push(y * lattice.width + x, left - 0.5, top - 0.5);
  });
  return lastView.cells;
}
