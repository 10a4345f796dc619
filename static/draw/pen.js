/** @import { Point } from '../model/types.js' */
/** @import { Frame } from './camera.js' */

/** Draws on a canvas in units of cells. Shapes gather until `fill` or `stroke`. */
export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Frame} frame */
  constructor(context, frame) {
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

  /** Around the cells between two corners. @param {Point} from @param {Point} to */
  rectangle([left, top], [right, bottom]) {
    const { size } = this.frame;
    this.context.rect(
      this.x(left - 0.5),
      this.y(top - 0.5),
      (right - left + 1) * size,
      (bottom - top + 1) * size,
    );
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
    for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) visit(y * width + x, x, y);
  }
}
