// Draws every pane, once a frame.

/** @import { Point } from '../model/types.js' */
/** @import { Distances } from '../model/distances.js' */
/** @import { Scene } from '../model/replica.js' */
/** @import { Stroke } from '../model/stroke.js' */
import { distancesFrom } from '../model/distances.js';
import { hasGoneWrong } from '../model/lanes.js';
import { solveStart } from '../model/replica.js';
import { endsAfter } from '../model/stroke.js';
import { Camera } from './camera.js';
import { CellImage } from './cell-image.js';
import * as markers from './markers.js';
import { Mosaic } from './mosaic.js';
import * as mice from './mouse.js';
import { readPalette } from './palette.js';
import { Pen } from './pen.js';
import { PixelMap } from './pixel-map.js';
import * as routes from './routes.js';
import * as shapes from './shapes.js';
import { WallImage } from './wall-image.js';

/** What a frame may spend on messages and stale tiles together; other tiles wait for the next. */
const FRAME_BUDGET_MS = 3;
/** In canvas pixels a cell. */
const WALLS_FROM = 2.5;
/** In CSS pixels a cell. */
const SHAPES_FROM = 6;
const MOST_CELLS_WITH_SHAPES = 12000;
/** Off squares each cell costs more, and a wall that is stroked costs most. */
const MOST_OTHER_CELLS_WITH_SHAPES = 3000;
const MOST_CELLS_STROKED = 700;
/** A maze that is no larger is stroked at any zoom, since it has few steps to show each frame. */
const SMALL_MAZE = 2000;
/** The opacity of the walls that a lane has yet to learn. */
const UNKNOWN_WALLS = 0.2;
/** Up to this size the distances follow a maze as it is built. */
const MOST_CELLS_MEASURED_LIVE = 40000;

/** @param {{width: number, height: number}} box */
const sizeOf = ({ width, height }) => `${width} ${height}`;

export class Painter {
  camera = new Camera();
  palette = readPalette();
  showsDistances = false;
  /** @type {Point | null} */
  cursor = null;
  /** The lane of the pane that the pointer is over, or null for the chosen one. @type {number | null} */
  cursorLane = null;
  /** Edits that the server has not answered yet, oldest first. @type {Set<Stroke>} */
  drafts = new Set();
  /** Each draws over every pane. @type {Set<(pen: Pen, scene: Scene, lane: number) => void>} */
  overlays = new Set();

  /** For each pane. @type {(CellImage | Mosaic)[]} */
  #fills = [];
  #pixelMap = new PixelMap();
  /** By the size of the panes that share them. @type {Map<string, WallImage>} */
  #wallImages = new Map();
  /** @type {{key: string, distances: Distances} | null} */
  #measured = null;
  /** @type {Scene | null} */
  #scene = null;
  #epoch = 0;

  /**
   * @param {Scene} scene @param {HTMLCanvasElement[]} canvases one for each lane
   * @param {number} spentMs on messages since the last frame
   * @returns {boolean} whether the picture is complete; if not, paint again
   */
  paint(scene, canvases, spentMs = 0) {
    if (scene !== this.#scene) this.#epoch++;
    const { lattice } = scene.state;
    const before = this.#scene?.state.lattice;
    if (before?.shape !== lattice.shape || sizeOf(before) !== sizeOf(lattice)) this.#fills = [];
    this.#scene = scene;
    this.camera.show(lattice);
    this.#fills.length = canvases.length;
    const sizes = canvases.map(sizeOf);
    for (const size of this.#wallImages.keys()) {
      if (!sizes.includes(size)) this.#wallImages.delete(size);
    }
    const building = scene.state.position <= solveStart(scene.hello);
    let complete = true;
    canvases.forEach((canvas, index) => {
      // While the maze is built, panes of one size are all alike.
      const twin = building ? sizes.indexOf(sizes[index]) : index;
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
      context.clearRect(0, 0, canvas.width, canvas.height);
      if (twin < index) return context.drawImage(canvases[twin], 0, 0);
      const pen = new Pen(context, this.camera.frame(canvas), lattice);
      const budget = (FRAME_BUDGET_MS - spentMs) / (building ? 1 : canvases.length);
      if (!this.#paintPane(scene, index, building, pen, budget)) complete = false;
    });
    return complete;
  }

  /** The layer's distances, or null when it has none. @param {Scene} scene */
  distances({ hello, state }) {
    const building = state.position < solveStart(hello);
    if (!this.showsDistances || (building && state.walls.length > MOST_CELLS_MEASURED_LIVE)) {
      return null;
    }
    const key = `${hello.trace} ${Math.min(state.position, solveStart(hello))}`;
    if (this.#measured?.key !== key) {
      const { start, moves } = hello.maze;
      this.#measured = { key, distances: distancesFrom(state, state.cellAt(start), moves) };
    }
    return this.#measured.distances;
  }

  /** @param {Scene} scene @param {number} index @param {boolean} building @param {Pen} pen @param {number} budget */
  #paintPane(scene, index, building, pen, budget) {
    const { hello, state } = scene;
    const { frame, lattice } = pen;
    const { palette } = this;
    const lane = building ? null : state.lanes[index];
    const result = hello.lanes[index];
    const visibleCells = (frame.x1 - frame.x0) * (frame.y1 - frame.y0);
    const most = lattice.isSquare ? MOST_CELLS_WITH_SHAPES : MOST_OTHER_CELLS_WITH_SHAPES;
    const plain = pen.cellSize < SHAPES_FROM || visibleCells > most;
    const tiny = frame.size < WALLS_FROM;
    const deepest = 100 * (hello.best_cost || state.width + state.height);
    const distances = this.distances(scene);
    const withPath = !routes.hasOwnRoute(result);
    const look = {
      state,
      lane,
      epoch: this.#epoch,
      palette,
      distances,
      deepest,
      plain,
      tiny,
      withPath,
    };
    const mouse = result.mouse ? lane : null;
    const learner = result.learns_walls && !plain ? lane : null;
    // On small cells walls of full strength would drown the colours between them.
    const opacity = mouse || learner ? UNKNOWN_WALLS : Math.min(1, frame.size / 7);
    const wallsApart =
      lattice.isSquare ||
      (!plain && (visibleCells <= MOST_CELLS_STROKED || hello.maze.open_cells <= SMALL_MAZE));
    const fills = (this.#fills[index] ??= lattice.isSquare
      ? new CellImage()
      : new Mosaic(this.#pixelMap, lattice));
    const complete = fills.draw(pen, look, performance.now() + budget, wallsApart ? 0 : opacity);

    if (!plain) shapes.drawGround(pen, state, palette);
    if (mouse) mice.drawColours(pen, state, mouse, palette);
    if (!plain && lane) shapes.drawSearch(pen, state, lane, palette, withPath, Boolean(mouse));
    if (tiny && lattice.isSquare) markers.drawOutline(pen, state, palette);
    else if (wallsApart) this.#drawWalls(scene, pen, opacity);
    if (mouse) mice.drawBeliefs(pen, state, mouse, palette);
    else if (learner) shapes.drawKnownWalls(pen, state, learner, palette);
    if (!plain) shapes.drawLoot(pen, state, palette);
    if (mouse) mice.drawTexts(pen, state, mouse, palette);
    else if (!plain && lane) shapes.drawNumbers(pen, scene, index, palette);
    if (lane) routes.drawLandmarks(pen, result, palette);
    if (lane) routes.drawRoute(pen, result, hello.maze.start, state.position, palette);
    if (!mouse) markers.drawHead(pen, state, lane, palette);
    for (const draft of this.drafts) markers.drawDraft(pen, draft, palette);
    markers.drawEnds(pen, endsAfter(hello.maze, this.drafts), palette);
    if (mouse) mice.drawMouse(pen, mouse, palette);
    if (result.check && lane && hasGoneWrong(result, state.position)) {
      markers.drawFault(pen, result.check, palette);
    }
    if (this.cursor && state.contains(this.cursor)) {
      markers.drawCursor(pen, state, lane, this.cursor, palette);
    }
    for (const overlay of this.overlays) overlay(pen, scene, index);
    return complete;
  }

  /** @param {Scene} scene @param {Pen} pen @param {number} opacity */
  #drawWalls({ state }, pen, opacity) {
    const { context, frame } = pen;
    const walls = this.#wallImages.get(sizeOf(frame)) ?? new WallImage();
    this.#wallImages.set(sizeOf(frame), walls);
    walls.update(state, frame, this.palette);
    pen.faded(opacity, () => context.drawImage(walls.canvas, 0, 0));
  }
}
