// The fills of hexagons, triangles and rings, and their walls while those are too many to stroke.
// The picture is kept in patches, like a map's tiles, and a patch is painted again only when a cell
// in it changes. So neither playing nor panning costs more as the maze grows.

/** @import { Lattice } from '../model/lattice.js' */
/** @import { Frame } from './camera.js' */
/** @import { Look } from './cell-image.js' */
/** @import { Pen } from './pen.js' */
/** @import { PatchMap, PixelMap } from './pixel-map.js' */
import { TILE } from '../model/changes.js';
import { CELL_REACH } from '../model/lattice.js';
import { NO_CELL } from '../model/state.js';
import { CellColours } from './cell-image.js';
import { FULL_COVER, PATCH, SIDE_BITS } from './pixel-map.js';

/** @typedef {{canvas: HTMLCanvasElement, column: number, row: number, stale: boolean, paintedAt: number}} Patch */

/** How strongly the sides of large cells show where there is no wall. */
const GRID_OPACITY = 0.09;
/** While the scale keeps changing, a patch would be out of date before it was shown. */
const ZOOM_SETTLES_MS = 100;
/** The first picture has nothing to stand in for it, and a late frame is better than a slow wipe. */
const FIRST_PICTURE_MS = 80;
const image = new ImageData(PATCH, PATCH);
const pixels = new Uint32Array(image.data.buffer);

/** @param {number} column @param {number} row */
const keyOf = (column, row) => row * 2 ** 20 + column;

/** The patches of one scale. */
class Layer {
  /** @type {Map<number, Patch>} */
  patches = new Map();

  /** @param {number} size of a cell, in pixels */
  constructor(size) {
    this.size = size;
    this.born = performance.now();
  }

  /** @param {number[]} centre of a cell that has changed */
  touch([x, y]) {
    const scale = this.size / PATCH;
    for (let row = Math.floor((y - CELL_REACH) * scale); row <= (y + CELL_REACH) * scale; row++) {
      for (
        let column = Math.floor((x - CELL_REACH) * scale);
        column <= (x + CELL_REACH) * scale;
        column++
      ) {
        const patch = this.patches.get(keyOf(column, row));
        if (patch) patch.stale = true;
      }
    }
  }

  touchAll() {
    for (const patch of this.patches.values()) patch.stale = true;
  }

  /** At any scale. @param {Pen} pen */
  draw({ context, frame }) {
    const side = (PATCH * frame.size) / this.size;
    context.imageSmoothingEnabled = true;
    for (const { canvas, column, row } of this.patches.values()) {
      const [left, top] = [frame.left + column * side, frame.top + row * side];
      const inView = left < frame.width && top < frame.height && left > -side && top > -side;
      if (inView) context.drawImage(canvas, left, top, side, side);
    }
  }
}

export class Mosaic {
  #map;
  #source = new CellColours();
  /** For each cell, as last painted. */
  #colours = new Uint32Array(0);
  #walls = new Uint8Array(0);
  #layer = new Layer(0);
  /** Whole pictures at other scales, which stand in for patches that are not ready: the widest
   * view, and the latest. @type {Layer[]} */
  #standIns = [];
  #wallStyle = '';

  /** @param {PixelMap} map shared by all panes @param {Lattice} lattice */
  constructor(map, { width, height }) {
    this.#map = map;
    this.#colours = new Uint32Array(width * height);
    this.#walls = new Uint8Array(width * height);
  }

  /**
   * @param {Pen} pen @param {Look} look @param {number} deadline
   * @param {number} opacity of the walls @returns {boolean} whether it is up to date
   */
  draw(pen, look, deadline, opacity) {
    const { frame, lattice } = pen;
    if (this.#standIns.length === 0) deadline += FIRST_PICTURE_MS;
    if (frame.size !== this.#layer.size) {
      this.#layer = this.#standIns.find(({ size }) => size === frame.size) ?? new Layer(frame.size);
      this.#layer.touchAll();
    }
    const style = `${look.palette.pixel.wall} ${opacity}`;
    if (style !== this.#wallStyle) this.#layer.touchAll();
    this.#wallStyle = style;
    const everywhere = { x0: 0, y0: 0, x1: lattice.width, y1: lattice.height };
    const coloured = this.#source.update(look, everywhere, deadline, (x, y, tile) =>
      this.#take(look, x, y, tile),
    );

    const wanted = patchesIn(frame, lattice);
    const zooming =
      this.#standIns.length > 0 && performance.now() < this.#layer.born + ZOOM_SETTLES_MS;
    const painted = !zooming && this.#paint(look, wanted, deadline, opacity);
    const whole = wanted.every(([column, row]) => this.#layer.patches.has(keyOf(column, row)));
    if (whole) this.#keep(wanted);
    else for (const layer of this.#standIns) if (layer !== this.#layer) layer.draw(pen);
    this.#layer.draw(pen);
    return coloured && painted;
  }

  /** @param {Look} look @param {number} left @param {number} top @param {Uint32Array} tile */
  #take({ state: { lattice, width, height, walls } }, left, top, tile) {
    for (let y = top; y < Math.min(top + TILE, height); y++) {
      for (let x = left, end = Math.min(left + TILE, lattice.rowLength(y)); x < end; x++) {
        const cell = y * width + x;
        const colour = tile[(y - top) * TILE + x - left];
        if (this.#colours[cell] === colour && this.#walls[cell] === walls[cell]) continue;
        this.#colours[cell] = colour;
        this.#walls[cell] = walls[cell];
        this.#layer.touch(lattice.centre([x, y]));
      }
    }
  }

  /** @param {Look} look @param {number[][]} wanted @param {number} deadline @param {number} opacity */
  #paint(look, wanted, deadline, opacity) {
    const { patches } = this.#layer;
    // Every pane takes missing patches in the same order, so that they share the cost of the map.
    const missing = wanted.filter(([column, row]) => !patches.has(keyOf(column, row)));
    const stale = wanted
      .flatMap(([column, row]) => patches.get(keyOf(column, row)) ?? [])
      .filter((patch) => patch.stale)
      .sort((a, b) => a.paintedAt - b.paintedAt)
      .map(({ column, row }) => [column, row]);
    return [missing, stale]
      .map((queue) =>
        // The first is painted however late it is, so that the picture always gets on.
        queue.every(([column, row], turn) => {
          if (turn > 0 && performance.now() > deadline) return false;
          this.#paintOne(look, column, row, opacity);
          return true;
        }),
      )
      .every(Boolean);
  }

  /** @param {Look} look @param {number} column @param {number} row @param {number} opacity */
  #paintOne({ state, palette }, column, row, opacity) {
    const { patches, size } = this.#layer;
    const canvas =
      patches.get(keyOf(column, row))?.canvas ??
      Object.assign(document.createElement('canvas'), { width: PATCH, height: PATCH });
    const map = this.#map.patch(state.lattice, size, column, row);
    paintPatch(map, this.#colours, this.#walls, palette.pixel.wall, opacity);
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    patches.set(keyOf(column, row), {
      canvas,
      column,
      row,
      stale: false,
      paintedAt: performance.now(),
    });
  }

  /** Makes a stand-in of the layer, less what has been panned away. @param {number[][]} wanted */
  #keep(wanted) {
    const layer = this.#layer;
    const [widest = layer] = this.#standIns;
    this.#standIns = widest.size < layer.size ? [widest, layer] : [layer];
    if (layer.patches.size <= 2 * wanted.length) return;
    const keys = new Set(wanted.map(([column, row]) => keyOf(column, row)));
    for (const key of layer.patches.keys()) if (!keys.has(key)) layer.patches.delete(key);
  }
}

/** The column and row of each patch in view. @param {Frame} frame @param {Lattice} lattice */
function patchesIn({ left, top, width, height, size }, { extent }) {
  const found = [];
  const [right, bottom] = [
    Math.min(width - left, extent.width * size),
    Math.min(height - top, extent.height * size),
  ];
  for (let row = Math.max(Math.floor(-top / PATCH), 0); row * PATCH < bottom; row++) {
    for (let column = Math.max(Math.floor(-left / PATCH), 0); column * PATCH < right; column++)
      found.push([column, row]);
  }
  return found;
}

/** @param {Int32Array} cells @param {Uint32Array} colours @param {number} pixel */
function touchesMaze(cells, colours, pixel) {
  const column = pixel % PATCH;
  /** @param {number} other */
  const isInside = (other) =>
    other >= 0 && other < cells.length && cells[other] !== NO_CELL && colours[cells[other]] !== 0;
  return (
    (column > 0 && isInside(pixel - 1)) ||
    (column < PATCH - 1 && isInside(pixel + 1)) ||
    isInside(pixel - PATCH) ||
    isInside(pixel + PATCH)
  );
}

/**
 * @param {PatchMap} map @param {Uint32Array} colours @param {Uint8Array} walls @param {number} ink
 * @param {number} opacity 0 where the walls will be stroked, and a faint grid shows the cells
 */
function paintPatch({ cells, edges }, colours, walls, ink, opacity) {
  const wallShare = (256 * (opacity || GRID_OPACITY)) / FULL_COVER;
  const openShare = opacity ? 0 : wallShare;
  for (let pixel = 0; pixel < cells.length; pixel++) {
    const cell = cells[pixel];
    const colour = cell === NO_CELL ? 0 : colours[cell];
    const cover = edges[pixel] >> SIDE_BITS;
    pixels[pixel] = colour;
    if (cover === 0) continue;
    if (colour === 0) {
      // The outer half of the wall round the maze.
      const borders = opacity > 0 && touchesMaze(cells, colours, pixel);
      if (borders) pixels[pixel] = (ink & 0xffffff) | (Math.min(cover * wallShare, 255) << 24);
      continue;
    }
    const share = (cover * (walls[cell] & (1 << (edges[pixel] & 7)) ? wallShare : openShare)) | 0;
    // Red and blue are mixed in one multiplication.
    const redBlue = ((colour & 0xff00ff) * (256 - share) + (ink & 0xff00ff) * share) >>> 8;
    const green = ((colour & 0xff00) * (256 - share) + (ink & 0xff00) * share) >>> 8;
    pixels[pixel] = 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
  }
}
