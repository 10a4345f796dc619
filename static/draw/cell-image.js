// The fill of every cell, kept as an image of one pixel a cell and repainted tile by tile.

/** @import { Distances } from '../model/distances.js' */
/** @import { Lane, State } from '../model/state.js' */
/** @import { Pen } from './pen.js' */
/** @import { Palette } from './palette.js' */
import { TILE } from '../model/changes.js';
import { BLOCKED, isFrontier, Item, Mark, NO_AMOUNT, Path, Seen, Wall } from '../model/state.js';
import { DISTANCE_SHADES, halfway, mix, SET_COLOURS, SHADES } from './palette.js';

/**
 * Everything that the pixels depend on. If any of it changes, every tile is stale.
 * @typedef {object} Look
 * @property {State} state
 * @property {Lane | null} lane null while the maze is being built
 * @property {number} epoch changes with each snapshot
 * @property {Palette} palette
 * @property {Distances | null} distances
 * @property {number} deepest the g, in hundredths, that gets the last shade
 * @property {boolean} plain no shapes are drawn on top, so the fills must say everything
 * @property {boolean} tiny cells are too small for walls
 * @property {boolean} withPath false if the lane has a route of its own to draw
 */

const STALE = -1;
const tile = new ImageData(TILE, TILE);
const pixels = new Uint32Array(tile.data.buffer);

/** Keeps track of which tiles of cells are stale, and works out their colours. */
export class CellColours {
  /** @type {Look | null} */
  #look = null;
  /** For each tile, its count of changes when it was painted. */
  #painted = new Float64Array(0);
  /** Where the last update ran out of time, so that every tile has its turn. */
  #next = 0;

  /**
   * Hands over the stale tiles among some cells, until the deadline.
   * @param {Look} look @param {{x0: number, x1: number, y0: number, y1: number}} wanted
   * @param {number} deadline @param {(x: number, y: number, pixels: Uint32Array) => void} take
   * @returns {boolean} whether all of them are done
   */
  update(look, wanted, deadline, take) {
    this.#adopt(look);
    const { state, lane } = look;
    const { columns, tiles } = state.changes;
    // A small maze is never left half painted, and a large one always gets on.
    let due = tiles.length <= 4 ? tiles.length : 1;
    for (let turn = 0; turn < tiles.length; turn++) {
      const index = (this.#next + turn) % tiles.length;
      const changes = tiles[index] + (lane ? lane.changes.tiles[index] : 0);
      const x = (index % columns) * TILE;
      const y = Math.floor(index / columns) * TILE;
      const inView = x < wanted.x1 && x + TILE > wanted.x0 && y < wanted.y1 && y + TILE > wanted.y0;
      if (!inView || this.#painted[index] === changes) continue;
      if (due <= 0 && performance.now() > deadline) {
        this.#next = index;
        return false;
      }
      paintTile(look, x, y);
      take(x, y, pixels);
      this.#painted[index] = changes;
      due--;
    }
    return true;
  }

  /** @param {Look} look */
  #adopt(look) {
    const before = this.#look;
    const names = /** @type {(keyof Look)[]} */ (Object.keys(look));
    if (before && names.every((name) => before[name] === look[name])) return;
    this.#look = look;
    this.#painted = new Float64Array(look.state.changes.tiles.length).fill(STALE);
  }
}

/** The fills of squares. */
export class CellImage {
  #canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
  #colours = new CellColours();

  /** @param {Pen} pen @param {Look} look @param {number} deadline @returns {boolean} whether it is up to date */
  draw({ context, frame }, look, deadline) {
    const { width, height } = look.state;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
    const complete = this.#colours.update(look, frame, deadline, (x, y) =>
      this.#context.putImageData(tile, x, y),
    );
    const { left, top, size, x0, x1, y0, y1 } = frame;
    const [columns, rows] = [x1 - x0, y1 - y0];
    context.imageSmoothingEnabled = size < 1;
    // prettier-ignore
    context.drawImage(this.#canvas, x0, y0, columns, rows, left + x0 * size, top + y0 * size, columns * size, rows * size);
    return complete;
  }
}

/** @param {Look} look @param {number} left @param {number} top */
function paintTile(look, left, top) {
  const { state, lane } = look;
  const columns = Math.min(TILE, state.width - left);
  const rows = Math.min(TILE, state.height - top);
  for (let row = 0; row < rows; row++) {
    const first = (top + row) * state.width + left;
    paintGround(look, first, row * TILE, columns);
    if (lane) paintSearch(look, lane, first, row * TILE, columns);
  }
  if (!lane || !look.plain) return;
  const { frontier, path } = look.palette.pixel;
  // The path goes on last, over any frontier beside it.
  const pathPixels = [];
  for (let row = 0; row < rows; row++) {
    const first = (top + row) * state.width + left;
    for (let i = 0; i < columns; i++) {
      if (look.withPath && lane.path[first + i] !== Path.not) pathPixels.push(row * TILE + i);
      else if (isFrontier(lane.seen[first + i])) highlight(row * TILE + i, frontier, look.tiny);
    }
  }
  for (const at of pathPixels) highlight(at, path, look.tiny);
}

/** @param {Look} look @param {number} first cell @param {number} into pixel @param {number} count */
function paintGround({ state, lane, palette, distances, plain, tiny }, first, into, count) {
  const { walls, terrain, marks, items, sets } = state;
  const { wall, solid, active, candidate, room, loot } = palette.pixel;
  const grain = mix(palette.pixel.floor, wall, 0.25);
  const { allWalls, isSquare } = state.lattice;
  const wallless = tiny && isSquare;
  // With no walls to show a mask's edge, what lies outside it needs a colour.
  const outside = wallless ? solid : 0;
  const corner = Wall.east | Wall.south;
  for (let i = 0; i < count; i++) {
    const cell = first + i;
    let colour;
    if (terrain[cell] === BLOCKED) colour = items[cell] & Item.absent ? outside : wall;
    else if (plain && items[cell] & Item.loot) colour = loot;
    else if (marks[cell] !== Mark.none) colour = marks[cell] === Mark.active ? active : candidate;
    else if (sets[cell] !== 0) colour = palette.sets[sets[cell] % SET_COLOURS];
    else if (distances && distances.moves[cell] >= 0) {
      const shade = (distances.moves[cell] * DISTANCE_SHADES) / (distances.farthest + 1);
      colour = palette.distance[shade | 0];
    } else if (walls[cell] === allWalls && !lane) colour = solid;
    else if (terrain[cell] > 1) colour = palette.ground[terrain[cell]];
    else if (items[cell] & Item.room) colour = room;
    else colour = wallless && (walls[cell] & corner) === corner ? grain : palette.ground[1];
    pixels[into + i] = colour;
  }
}

/**
 * @param {Look} look @param {Lane} lane
 * @param {number} first cell @param {number} into pixel @param {number} count
 */
function paintSearch({ state, palette, distances, deepest }, { seen, g }, first, into, count) {
  // The distance layer is there to be seen, so only the frontier and the path go over it.
  if (distances) return;
  for (let i = 0; i < count; i++) {
    const cell = first + i;
    const kind = seen[cell];
    if (kind === Seen.not) continue;
    let colour = palette.seen[kind];
    const explored = kind === Seen.explored || kind === Seen.exploredBackward;
    if (explored) {
      const share = g[cell] === NO_AMOUNT ? 0.4 : Math.min(g[cell] / deepest, 1);
      const shades = kind === Seen.explored ? palette.explored : palette.backward;
      colour = shades[(share * (SHADES - 1)) | 0];
    }
    if (colour === 0 || state.terrain[cell] === BLOCKED) continue;
    // Half of a room's blue would cancel the tint, and look unexplored.
    if (state.terrain[cell] > 1) colour = halfway(colour, pixels[into + i]);
    else if (state.items[cell] & Item.room) {
      colour = halfway(colour, explored ? palette.pixel['explored-room'] : pixels[into + i]);
    }
    pixels[into + i] = colour;
  }
}

/**
 * On tiny cells the frontier and the path spill onto their neighbours, or they would vanish.
 * @param {number} at pixel @param {number} colour @param {boolean} spills
 */
function highlight(at, colour, spills) {
  pixels[at] = colour;
  if (!spills) return;
  if (at % TILE > 0) pixels[at - 1] = colour;
  if (at % TILE < TILE - 1) pixels[at + 1] = colour;
  if (at >= TILE) pixels[at - TILE] = colour;
  if (at + TILE < pixels.length) pixels[at + TILE] = colour;
}
