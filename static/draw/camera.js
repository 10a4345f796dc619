/** @import { Point } from '../model/types.js' */
import { Lattice } from '../model/lattice.js';

/** @typedef {{width: number, height: number}} Size */

/**
 * Where the maze falls on one canvas, in that canvas's pixels.
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {number} size of a cell
 * @property {number} left
 * @property {number} top
 * @property {number} x0 the first visible column; on other shapes than squares, unit of the drawing
 * @property {number} x1 one past the last
 * @property {number} y0
 * @property {number} y1
 */

const MARGIN = 6;
const LARGEST_CELL = 160;
/** From this size up, a fitted cell is a whole number of pixels, so that all cells look alike. */
const WHOLE_PIXELS_FROM = 8;

/** The zoom and pan that every pane shares. Zoom 1 fits the maze, whatever the pane's size. */
export class Camera {
  zoom = 1;
  /** The point at the middle of each pane, in cells. @type {Point} */
  centre = [0, 0];
  #lattice = new Lattice({ width: 1, height: 1 });

  /** The size of the drawing. */
  get maze() {
    return this.#lattice.extent;
  }

  /** @param {Lattice} lattice */
  show(lattice) {
    const { width, height } = lattice.extent;
    if (width !== this.maze.width || height !== this.maze.height) this.zoom = 1;
    this.#lattice = lattice;
  }

  /** @param {Size} canvas @returns {Frame} */
  frame({ width, height }) {
    const size = this.#fittedSize({ width, height }) * this.zoom;
    const [x, y] = this.#boundedCentre({ width, height }, size);
    const left = Math.round(width / 2 - x * size);
    const top = Math.round(height / 2 - y * size);
    return {
      width,
      height,
      size,
      left,
      top,
      x0: Math.max(0, Math.floor(-left / size)),
      y0: Math.max(0, Math.floor(-top / size)),
      x1: Math.min(this.maze.width, Math.ceil((width - left) / size)),
      y1: Math.min(this.maze.height, Math.ceil((height - top) / size)),
    };
  }

  /** The place under a pixel, in cells. @param {Size} canvas @param {Point} pixel @returns {Point} */
  locate(canvas, [x, y]) {
    const { left, top, size } = this.frame(canvas);
    return [(x - left) / size, (y - top) / size];
  }

  /** @param {Size} canvas @param {number} factor @param {Point} [pixel] which stays in place */
  zoomBy(canvas, factor, pixel = [canvas.width / 2, canvas.height / 2]) {
    const fitted = this.#fittedSize(canvas);
    const [x, y] = this.locate(canvas, pixel);
    const closest = Math.max(1, (LARGEST_CELL * devicePixelRatio) / fitted);
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), closest);
    const size = fitted * this.zoom;
    this.centre = [
      x + (canvas.width / 2 - pixel[0]) / size,
      y + (canvas.height / 2 - pixel[1]) / size,
    ];
  }

  /** @param {Size} canvas @param {Point} pixels how far the maze moves */
  panBy(canvas, [dx, dy]) {
    const size = this.#fittedSize(canvas) * this.zoom;
    const [x, y] = this.#boundedCentre(canvas, size);
    this.centre = [x - dx / size, y - dy / size];
  }

  /** Pans to a cell if it is at the edge of the view or beyond. @param {Size} canvas @param {Point} at */
  reveal(canvas, at) {
    const [x, y] = this.#lattice.centre(at);
    const { x0, x1, y0, y1 } = this.frame(canvas);
    if (x < x0 + 1 || x > x1 - 1 || y < y0 + 1 || y > y1 - 1) this.centre = [x, y];
  }

  /** @param {Size} canvas */
  #fittedSize({ width, height }) {
    const margins = 2 * MARGIN * devicePixelRatio;
    const size = Math.min(
      Math.max(width - margins, 1) / this.maze.width,
      Math.max(height - margins, 1) / this.maze.height,
      LARGEST_CELL * devicePixelRatio,
    );
    return size >= WHOLE_PIXELS_FROM && this.#lattice.isSquare ? Math.floor(size) : size;
  }

  /** Keeps the maze in view. @param {Size} canvas @param {number} size @returns {Point} */
  #boundedCentre(canvas, size) {
    /** @type {(centre: number, cells: number, pixels: number) => number} */
    const bound = (centre, cells, pixels) => {
      const half = (pixels / 2 - MARGIN * devicePixelRatio) / size;
      return cells <= 2 * half ? cells / 2 : Math.min(Math.max(centre, half), cells - half);
    };
    return [
      bound(this.centre[0], this.maze.width, canvas.width),
      bound(this.centre[1], this.maze.height, canvas.height),
    ];
  }
}
