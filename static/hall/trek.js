/** @import { Scene } from '../model/replica.js' */
/** @import { Point } from '../model/types.js' */
import { centreOf, exitsOf } from './ground.js';

/** The server's limit. */
const MOST_MOVES = 20000;
/** A push takes an exit up to about 63 degrees off, so that four keys do for hexagons. */
const LEAST_ALIGNMENT = 0.45;

/** A walk from the start, and all that has been in sight on the way. It has no DOM. */
export class Trek {
  /** The cells entered. @type {Point[]} */
  cells = [];
  cost = 0;
  /** @type {Set<number>} */
  visited = new Set();
  /** @type {Set<number>} */
  seen = new Set();
  at = 0;

  #sceneOf;

  /** @param {() => Scene} sceneOf gives one whose maze is finished @param {Point[]} walked already */
  constructor(sceneOf, walked = []) {
    this.#sceneOf = sceneOf;
    const { hello, state } = sceneOf();
    this.#arrive(state.cellAt(hello.maze.start));
    for (const place of walked) this.enter(state.cellAt(place));
  }

  get finished() {
    const { hello, state } = this.#sceneOf();
    return hello.maze.goals.some((goal) => state.cellAt(goal) === this.at);
  }

  /** @param {number} cell @returns {boolean} whether it is one legal move away */
  enter(cell) {
    const scene = this.#sceneOf();
    const exit = exitsOf(scene, this.at).find((each) => each.cell === cell);
    if (!exit || this.finished || this.cells.length === MOST_MOVES) return false;
    this.cells.push(scene.state.pointOf(cell));
    this.cost += exit.length * scene.state.terrain[cell];
    this.#arrive(cell);
    return true;
  }

  /** Takes the exit that lies most nearly that way on the screen. @param {Point} way */
  push([dx, dy]) {
    const scene = this.#sceneOf();
    const [x, y] = centreOf(scene.state, this.at);
    let best = { cell: -1, alignment: LEAST_ALIGNMENT };
    for (const { cell } of exitsOf(scene, this.at)) {
      const [toX, toY] = centreOf(scene.state, cell);
      const alignment = Math.cos(Math.atan2(toY - y, toX - x) - Math.atan2(dy, dx));
      // Of two that are equally near, a new cell is the likelier wish.
      const score = alignment + (this.visited.has(cell) ? 0 : 1e-6);
      if (score > best.alignment) best = { cell, alignment: score };
    }
    return this.enter(best.cell);
  }

  /** From a cell one sees along each straight passage, and two moves round any bend. @param {number} cell */
  #arrive(cell) {
    const scene = this.#sceneOf();
    this.at = cell;
    this.visited.add(cell);
    this.seen.add(cell);
    for (const first of exitsOf(scene, cell)) {
      for (const second of exitsOf(scene, first.cell)) this.seen.add(second.cell);
      /** @type {typeof first | undefined} */
      let ahead = first;
      // A ring of a circular maze leads back to where it began.
      for (; ahead && ahead.cell !== cell; ahead = exitsOf(scene, ahead.cell).find(({ side }) => side === first.side)) {
        this.seen.add(ahead.cell);
      }
    }
  }
}
