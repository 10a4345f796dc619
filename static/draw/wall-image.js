// The thin walls in view, on a transparent image that panes of one size share.

/** @import { State } from '../model/state.js' */
/** @import { Frame } from './camera.js' */
/** @import { Palette } from './palette.js' */
import { Item, Wall } from '../model/state.js';
import { Pen } from './pen.js';

/** @param {number} size of a cell, in pixels */
export const wallThickness = (size) =>
  Math.max(1, Math.min(Math.round(size / 10), 4 * devicePixelRatio) | 0);

export class WallImage {
  canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  #image = new ImageData(1, 1);
  /** @type {unknown[]} */
  #inputs = [];

  /** @param {State} state @param {Frame} frame @param {Palette} palette */
  update(state, frame, palette) {
    const inputs = [state, state.changes.total, palette, ...Object.values(frame)];
    if (inputs.every((input, index) => input === this.#inputs[index])) return;
    this.#inputs = inputs;
    const { width, height } = frame;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    if (!state.lattice.isSquare) {
      this.#context.clearRect(0, 0, width, height);
      return strokeWalls(new Pen(this.#context, frame, state.lattice), state, palette.css.wall);
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    paintWalls(pixels, state, frame, palette.pixel.wall);
    this.#context.putImageData(this.#image, 0, 0);
  }
}

/** Any shape, as lines and arcs. @param {Pen} pen @param {State} state @param {string} colour */
function strokeWalls(pen, state, colour) {
  const { lattice, walls, items } = state;
  const width = Math.max(0.8 * wallThickness(pen.frame.size), 1.25) / pen.frame.size;
  pen.eachVisible(state.width, (cell) => {
    if (items[cell] & Item.absent) return;
    const at = state.pointOf(cell);
    for (const side of lattice.sidesOf(at)) {
      if (!(walls[cell] & (1 << side))) continue;
      // Of two cells that share a wall, the first draws it.
      const next = lattice.beyond(at, side);
      if (!state.contains(next) || state.cellAt(next) > cell) pen.side(at, side);
    }
    // Many short paths are filled far sooner than one long one.
    pen.stroke(colour, width);
  });
}

/** Of the walls round an absent square, only those against the maze are drawn.
 * @param {State} state @param {number} cell */
function rimOf({ width, items }, cell) {
  const north = cell >= width && !(items[cell - width] & Item.absent);
  const west = cell % width > 0 && !(items[cell - 1] & Item.absent);
  return (north ? Wall.north : 0) | (west ? Wall.west : 0);
}

/**
 * Paints a row of cells as two lines of pixels, one through its north walls and one through its
 * west walls, and copies each downwards. That costs far less than a rectangle for every wall.
 * @param {Uint32Array} pixels @param {State} state @param {Frame} frame @param {number} colour
 */
function paintWalls(pixels, state, frame, colour) {
  const { size, x0, x1, y0, y1, width, height } = frame;
  const { walls, items } = state;
  /** @param {number} cell */
  const wallsOf = (cell) => (items[cell] & Item.absent ? rimOf(state, cell) : walls[cell]);
  const thickness = wallThickness(size);
  const inset = thickness >> 1;
  const edges = new Int32Array(x1 - x0 + 1).map(
    (_, i) => Math.round(frame.left + (x0 + i) * size) - inset,
  );
  const sides = new Uint32Array(width);
  const tops = new Uint32Array(width);
  /** @type {(line: Uint32Array, from: number, to: number) => void} */
  const paint = (line, from, to) => {
    for (let x = Math.max(from, 0), end = Math.min(to, width); x < end; x++) line[x] = colour;
  };
  /** @type {(line: Uint32Array, from: number, to: number) => void} */
  const repeat = (line, from, to) => {
    for (let y = Math.max(from, 0); y < Math.min(to, height); y++) pixels.set(line, y * width);
  };

  for (let y = y0; y <= y1; y++) {
    // The line after the last row is that row's south walls.
    const first = Math.min(y, y1 - 1) * state.width + x0;
    const topWall = y < y1 ? Wall.north : Wall.south;
    tops.set(sides);
    sides.fill(0);
    for (let i = 0; i < x1 - x0; i++) {
      const shown = wallsOf(first + i);
      if (shown & topWall) paint(tops, edges[i], edges[i + 1] + thickness);
      if (y === y1 || !(shown & Wall.west)) continue;
      paint(sides, edges[i], edges[i] + thickness);
      paint(tops, edges[i], edges[i] + thickness);
    }
    if (y < y1 && wallsOf(first + x1 - x0 - 1) & Wall.east) {
      paint(sides, edges[x1 - x0], edges[x1 - x0] + thickness);
      paint(tops, edges[x1 - x0], edges[x1 - x0] + thickness);
    }
    const top = Math.round(frame.top + y * size) - inset;
    repeat(tops, top, top + thickness);
    if (y < y1) repeat(sides, top + thickness, Math.round(frame.top + (y + 1) * size) - inset);
  }
}
