// Which cell lies under each pixel of a drawing at one scale. That is the costly part of drawing a
// shape other than squares, and it holds for every pane and step, and wherever the view is panned.

/** @import { Lattice } from '../model/lattice.js' */
import { NO_CELL } from '../model/state.js';
import { wallThickness } from './wall-image.js';

/** The side of a patch, in pixels. */
export const PATCH = 128;
/** An entry of `edges` has a side in its low bits, and above them how much of the pixel a wall there covers. */
export const SIDE_BITS = 3;
export const FULL_COVER = 31;
/** About a 4K screen's worth. */
const MOST_PATCHES = 640;

/** @typedef {{cells: Int32Array, edges: Uint8Array}} PatchMap */

export class PixelMap {
  /** Oldest first. @type {Map<string, PatchMap>} */
  #patches = new Map();

  /** @param {Lattice} lattice @param {number} size of a cell, in pixels @param {number} column @param {number} row */
  patch(lattice, size, column, row) {
    const key = [lattice.shape, lattice.width, lattice.height, size, column, row].join();
    const patch = this.#patches.get(key) ?? survey(lattice, size, column * PATCH, row * PATCH);
    this.#patches.delete(key);
    this.#patches.set(key, patch);
    if (this.#patches.size > MOST_PATCHES)
      this.#patches.delete(this.#patches.keys().next().value ?? '');
    return patch;
  }
}

/** @param {Lattice} lattice @param {number} size @param {number} left @param {number} top @returns {PatchMap} */
function survey(lattice, size, left, top) {
  const cells = new Int32Array(PATCH * PATCH);
  const edges = new Uint8Array(PATCH * PATCH);
  const probe = lattice.probe(0, 0);
  const { width, height } = lattice;
  const reach = wallThickness(size) / 2 + 0.5;
  for (let row = 0, pixel = 0; row < PATCH; row++) {
    for (let column = 0; column < PATCH; column++, pixel++) {
      const { x, y, side, gap } = lattice.probe(
        (left + column + 0.5) / size,
        (top + row + 0.5) / size,
        probe,
      );
      cells[pixel] = x >= 0 && x < width && y >= 0 && y < height ? y * width + x : NO_CELL;
      const cover = Math.min(Math.max(reach - gap * size, 0), 1);
      edges[pixel] = ((cover * FULL_COVER) << SIDE_BITS) | side;
    }
  }
  return { cells, edges };
}
