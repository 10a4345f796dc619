/** The side of a tile, in cells. */
export const TILE = 64;

/** Counts the changes to each tile of a grid, so that a painter can skip the rest. */
export class Changes {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.columns = Math.ceil(width / TILE);
    this.tiles = new Uint32Array(this.columns * Math.ceil(height / TILE));
    this.total = 0;
  }

  /** @param {number} x @param {number} y */
  touch(x, y) {
    this.tiles[Math.floor(y / TILE) * this.columns + Math.floor(x / TILE)]++;
    this.total++;
  }

  touchAll() {
    for (let tile = 0; tile < this.tiles.length; tile++) this.tiles[tile]++;
    this.total++;
  }
}
