// Turns the path of a pointer into edits. Places are in cells, with fractions.

/** @import { Point } from './types.js' */
/** @import { Scene } from './replica.js' */
import { BLOCKED, DIRECTIONS, directionOf } from './state.js';

const SIDE_LETTERS = 'nesw';
const [NORTH, EAST, SOUTH, WEST] = [0, 1, 2, 3];
/** Within this of a cell's edge, a click of the eraser means the wall and not the ground. */
const EDGE_REACH = 0.25;

/** @param {Point} a @param {Point} b */
export const samePoint = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {Point} place @returns {Point} */
export const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y)];
/** @param {Point} place @returns {Point} */
const cornerOf = ([x, y]) => [Math.round(x), Math.round(y)];

/** Goes from one grid point to another by single straight moves.
 * @param {Point} from @param {Point} to @param {(from: Point, to: Point) => void} move */
function walk(from, to, move) {
  for (let at = from; !samePoint(at, to);) {
    const [dx, dy] = [to[0] - at[0], to[1] - at[1]];
    /** @type {Point} */
    const next =
      Math.abs(dx) > Math.abs(dy) ? [at[0] + Math.sign(dx), at[1]] : [at[0], at[1] + Math.sign(dy)];
    move(at, next);
    at = next;
  }
}

/** One use of a tool, from press to release. */
export class Stroke {
  /** By their text. @type {Map<string, {kind: string, at: Point, value: number}>} */
  edits = new Map();
  /** @type {{start?: Point, goals?: Point[]}} */
  ends = {};
  #scene;
  #tool;
  #brush;
  #first;
  #last;
  #dragged = false;

  /**
   * @param {Scene} scene
   * @param {string} tool wall, erase, terrain, goal; or `end`, which drags the start or a goal
   * @param {number} brush the cost that terrain gets
   * @param {Point} place
   */
  constructor(scene, tool, brush, place) {
    this.#scene = scene;
    this.#tool = tool;
    this.#brush = brush;
    this.#first = this.#last = place;
    if (tool === 'terrain') this.setCost(cellOf(place), brush);
  }

  /** @param {Point} place */
  moveTo(place) {
    const last = this.#last;
    this.#last = place;
    if (this.#tool === 'end') return this.#carryEnd(cellOf(place));
    // Walls are drawn along the lines of the grid; the other tools go through its cells.
    const snap = this.#tool === 'wall' ? cornerOf : cellOf;
    walk(snap(last), snap(place), (from, to) => {
      this.#dragged = true;
      if (this.#tool === 'wall') {
        const at = cellOf([Math.min(from[0], to[0]), Math.min(from[1], to[1])]);
        this.setWall(at, from[1] === to[1] ? NORTH : WEST, true);
      } else if (this.#tool === 'erase') {
        this.setWall(from, directionOf(from, to), false);
        for (const at of [from, to]) this.setCost(at, 1);
      } else if (this.#tool === 'terrain') {
        this.setCost(to, this.#brush);
      }
    });
  }

  /** A press that went nowhere acts on what is under it. */
  release() {
    if (this.#dragged) return;
    const at = cellOf(this.#first);
    const [x, y] = [this.#first[0] - at[0], this.#first[1] - at[1]];
    const gaps = { [NORTH]: y, [EAST]: 1 - x, [SOUTH]: 1 - y, [WEST]: x };
    const side = [NORTH, EAST, SOUTH, WEST].reduce((a, b) => (gaps[b] < gaps[a] ? b : a));
    if (this.#tool === 'goal') this.toggleGoal(at);
    if (this.#tool === 'wall') this.setWall(at, side, true);
    if (this.#tool !== 'erase') return;
    if (gaps[side] < EDGE_REACH) this.setWall(at, side, false);
    if (this.edits.size === 0) this.setCost(at, 1);
  }

  /** The outer wall stays. @param {Point} at @param {number} side @param {boolean} up */
  setWall(at, side, up) {
    const { state } = this.#scene;
    const [dx, dy] = DIRECTIONS[side];
    if (!state.contains(at) || !state.contains([at[0] + dx, at[1] + dy])) return;
    if (Boolean(state.walls[state.cellAt(at)] & (1 << side)) === up) return;
    const kind = up ? 'wall' : 'open';
    this.edits.set(`${kind}:${at},${SIDE_LETTERS[side]}`, { kind, at, value: side });
  }

  /** @param {Point} at @param {number} cost */
  setCost(at, cost) {
    const { state } = this.#scene;
    if (!state.contains(at) || state.terrain[state.cellAt(at)] === cost) return;
    if (cost === BLOCKED && isEnd(this.#scene, at)) return;
    this.edits.set(`cost:${at},${cost}`, { kind: 'cost', at, value: cost });
  }

  /** The last goal stays. @param {Point} at */
  toggleGoal(at) {
    const { goals } = this.#scene.hello.maze;
    const others = goals.filter((goal) => !samePoint(goal, at));
    if (others.length === 0 || !this.#isOpen(at)) return;
    this.ends = { goals: others.length < goals.length ? others : [...goals, at] };
  }

  /** @param {Point} to */
  #carryEnd(to) {
    const { start, goals } = this.#scene.hello.maze;
    const from = cellOf(this.#first);
    if (samePoint(from, to)) this.ends = {};
    else if (!this.#isOpen(to) || isEnd(this.#scene, to)) return;
    else if (samePoint(from, start)) this.ends = { start: to };
    else this.ends = { goals: goals.map((goal) => (samePoint(goal, from) ? to : goal)) };
  }

  /** @param {Point} at */
  #isOpen(at) {
    const { state } = this.#scene;
    return state.contains(at) && state.terrain[state.cellAt(at)] !== BLOCKED;
  }
}

/** @param {Scene} scene @param {Point} at */
export function isEnd({ hello }, at) {
  return [hello.maze.start, ...hello.maze.goals].some((end) => samePoint(end, at));
}
