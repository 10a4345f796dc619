// Draws every pane, once a frame.

/** @import { Point } from '../model/types.js' */
/** @import { Distances } from '../model/distances.js' */
/** @import { Scene } from '../model/replica.js' */
/** @import { Frame } from './camera.js' */
/** @import { Draft } from './markers.js' */
import { distancesFrom } from '../model/distances.js';
import { hasGoneWrong } from '../model/lanes.js';
import { solveStart } from '../model/replica.js';
import { Camera } from './camera.js';
import { CellImage } from './cell-image.js';
import * as markers from './markers.js';
import { readPalette } from './palette.js';
import { Pen } from './pen.js';
import * as shapes from './shapes.js';
import { WallImage } from './wall-image.js';

/** What a frame may spend on messages and stale tiles together; other tiles wait for the next. */
const FRAME_BUDGET_MS = 3;
/** In canvas pixels a cell. */
const WALLS_FROM = 2.5;
/** In CSS pixels a cell. */
const SHAPES_FROM = 6;
const MOST_CELLS_WITH_SHAPES = 12000;
/** Up to this size the distances follow a maze as it is built. */
const MOST_CELLS_MEASURED_LIVE = 40000;

export class Painter {
  camera = new Camera();
  palette = readPalette();
  showsDistances = false;
  /** @type {Point | null} */
  cursor = null;
  /** @type {Draft | null} */
  draft = null;

  /** @type {CellImage[]} */
  #cellImages = [];
  /** By the width of the panes that share them. @type {Map<number, WallImage>} */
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
    this.#scene = scene;
    this.camera.show(scene.state);
    this.#cellImages.length = canvases.length;
    for (const width of this.#wallImages.keys()) {
      if (!canvases.some((canvas) => canvas.width === width)) this.#wallImages.delete(width);
    }
    const building = scene.state.position <= solveStart(scene.hello);
    let complete = true;
    canvases.forEach((canvas, index) => {
      // While the maze is built, panes of one size are all alike.
      const twin = building ? canvases.findIndex((other) => other.width === canvas.width) : index;
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
      context.clearRect(0, 0, canvas.width, canvas.height);
      if (twin < index) return context.drawImage(canvases[twin], 0, 0);
      const pen = new Pen(context, this.camera.frame(canvas));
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
    const { frame } = pen;
    const { palette } = this;
    const lane = building ? null : state.lanes[index];
    const visibleCells = (frame.x1 - frame.x0) * (frame.y1 - frame.y0);
    const plain = pen.cellSize < SHAPES_FROM || visibleCells > MOST_CELLS_WITH_SHAPES;
    const tiny = frame.size < WALLS_FROM;
    const deepest = 100 * (hello.best_cost || state.width + state.height);
    const distances = this.distances(scene);
    const look = { state, lane, epoch: this.#epoch, palette, distances, deepest, plain, tiny };
    const cells = (this.#cellImages[index] ??= new CellImage());
    const complete = cells.update(look, frame, performance.now() + budget);
    drawCells(pen.context, cells.canvas, frame);

    const { learns_walls: learnsWalls, ignores_g: ignoresG, check } = hello.lanes[index];
    if (!plain) shapes.drawGround(pen, state, palette);
    if (!plain && lane) shapes.drawSearch(pen, state, lane, palette);
    const mouse = !plain && learnsWalls ? lane : null;
    if (tiny) markers.drawOutline(pen, state, palette);
    else this.#drawWalls(scene, pen, mouse ? 0.18 : 1);
    if (mouse) shapes.drawKnownWalls(pen, state, mouse, palette);
    if (!plain) shapes.drawLoot(pen, state, palette);
    if (!plain && lane) shapes.drawNumbers(pen, state, lane, palette, ignoresG);
    markers.drawHead(pen, state, lane, palette);
    if (this.draft) markers.drawDraft(pen, this.draft, palette);
    markers.drawEnds(pen, { ...hello.maze, ...this.draft?.ends }, palette);
    if (check && lane && hasGoneWrong(hello.lanes[index], state.position)) {
      markers.drawFault(pen, check, palette);
    }
    if (this.cursor && state.contains(this.cursor)) {
      markers.drawCursor(pen, state, lane, this.cursor, palette);
    }
    return complete;
  }

  /** @param {Scene} scene @param {Pen} pen @param {number} opacity */
  #drawWalls({ state }, pen, opacity) {
    const { context, frame } = pen;
    const walls = this.#wallImages.get(frame.width) ?? new WallImage();
    this.#wallImages.set(frame.width, walls);
    walls.update(state, frame, this.palette);
    // On small cells walls of full strength would drown the colours between them.
    pen.faded(opacity * Math.min(1, frame.size / 7), () => context.drawImage(walls.canvas, 0, 0));
  }
}

/** @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} image @param {Frame} frame */
function drawCells(context, image, { left, top, size, x0, x1, y0, y1 }) {
  const [columns, rows] = [x1 - x0, y1 - y0];
  context.imageSmoothingEnabled = size < 1;
  // prettier-ignore
  context.drawImage(image, x0, y0, columns, rows, left + x0 * size, top + y0 * size, columns * size, rows * size);
}
