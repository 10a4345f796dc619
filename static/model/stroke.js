// Turns the path of a pointer into edits. Places are in the drawing: see shapes.js.

/** @import { Point } from './types.js' */
/** @import { Scene } from './replica.js' */
import { samePoint } from './lattice.js';
import { solveStart } from './replica.js';
import { BLOCKED } from './state.js';
import { followCells, followSides, nearestCorner, placesAlong } from './tracing.js';

/** Within this of a cell's edge, a click of the eraser means the wall and not the ground. */
const EDGE_REACH = 0.25;

/** @typedef {{start: Point, goals: Point[]}} Ends */
/** `value` is a side or a cost. @typedef {{kind: string, at: Point, value: number}} Edit */

/** The start and goals once some strokes are applied. @param {Ends} ends @param {Iterable<Stroke>} strokes @returns {Ends} */
export function endsAfter({ start, goals }, strokes) {
  for (const stroke of strokes) {
    for (const { kind, at } of stroke.edits.values()) {
      if (kind === 'start') start = at;
      if (kind === 'goal') goals = [at];
      if (kind === 'addgoal') goals = [...goals, at];
      if (kind === 'removegoal') goals = goals.filter((goal) => !samePoint(goal, at));
    }
  }
  return { start, goals };
}

/** One use of a tool, from press to release. */
export class Stroke {
  /** By their text. @type {Map<string, Edit>} */
  edits = new Map();
  #ends;
  /** Whether the picture is the maze that the edits will meet, so that needless ones can be left out. */
  #current;
  #scene;
  #tool;
  #brush;
  #first;
  #last;
  /** The corner that a wall has come to, or for other tools the cell. */
  #reached;
  #dragged = false;

  /**
   * @param {Scene} scene
   * @param {string} tool wall, erase, terrain, goal; or `end`, which drags the start or a goal
   * @param {number} brush the cost that terrain gets
   * @param {Point} place
   * @param {Set<Stroke>} pending those that the scene does not show yet
   * @param {boolean} live whether the scene is the latest
   */
  constructor(scene, tool, brush, place, pending, live) {
    this.#ends = endsAfter(scene.hello.maze, pending);
    this.#current = live && pending.size === 0 && scene.state.position >= solveStart(scene.hello);
    this.#scene = scene;
    this.#tool = tool;
    this.#brush = brush;
    this.#first = this.#last = place;
    const { lattice } = scene.state;
    this.#reached = tool === 'wall' ? nearestCorner(lattice, place) : lattice.locate(place);
    if (tool === 'terrain') this.setCost(this.#reached, brush);
  }

  get entries() {
    return [...this.edits.keys()];
  }

  /** @param {Point} place */
  moveTo(place) {
    const { lattice } = this.#scene.state;
    if (this.#tool === 'end') return this.#carryEnd(lattice.locate(place));
    const follow = this.#tool === 'wall' ? followSides : followCells;
    for (const next of placesAlong(this.#last, place)) {
      this.#reached = follow(lattice, this.#reached, next, (at, side) => this.#pass(at, side));
    }
    this.#last = place;
  }

  /** A wall runs along this side, and the other tools cross it. @param {Point} at @param {number} side */
  #pass(at, side) {
    const { state } = this.#scene;
    const next = state.lattice.beyond(at, side);
    this.#dragged = true;
    if (this.#tool === 'terrain') this.setCost(next, this.#brush);
    if (this.#tool === 'erase') {
      this.setWall(at, side, false);
      for (const cell of [at, next]) this.setCost(cell, 1);
    }
    if (this.#tool !== 'wall') return;
    // A wall has one name, whichever way it is drawn.
    if (state.cellAt(next) > state.cellAt(at)) this.setWall(next, side ^ 2, true);
    else this.setWall(at, side, true);
  }

  /** A press that went nowhere acts on what is under it. */
  release() {
    if (this.#dragged) return;
    const { x, y, side, gap } = this.#scene.state.lattice.probe(...this.#first);
    /** @type {Point} */
    const at = [x, y];
    if (this.#tool === 'goal') this.toggleGoal(at);
    if (this.#tool === 'wall') this.setWall(at, side, true);
    if (this.#tool !== 'erase') return;
    if (gap < EDGE_REACH) this.setWall(at, side, false);
    if (this.edits.size === 0) this.setCost(at, 1);
  }

  /** The outer wall stays. @param {Point} at @param {number} side @param {boolean} up */
  setWall(at, side, up) {
    const { state } = this.#scene;
    if (!state.contains(at) || !state.contains(state.lattice.beyond(at, side))) return;
    if (this.#current && Boolean(state.walls[state.cellAt(at)] & (1 << side)) === up) return;
    const kind = up ? 'wall' : 'open';
    const name = state.lattice.isSquare ? 'nesw'[side] : side;
    this.edits.set(`${kind}:${at},${name}`, { kind, at, value: side });
  }

  /** @param {Point} at @param {number} side */
  toggleWall(at, side) {
    const { state } = this.#scene;
    this.setWall(at, side, !(state.walls[state.cellAt(at)] & (1 << side)));
  }

  /** @param {Point} at @param {number} cost */
  setCost(at, cost) {
    const { state } = this.#scene;
    if (!state.contains(at)) return;
    if (this.#current && state.terrain[state.cellAt(at)] === cost) return;
    if (cost === BLOCKED && isEnd(this.#ends, at)) return;
    this.edits.set(`cost:${at},${cost}`, { kind: 'cost', at, value: cost });
  }

  /** @param {string} kind start, goal, addgoal or removegoal @param {Point} at */
  setEnd(kind, at) {
    this.edits.set(`${kind}:${at}`, { kind, at, value: 0 });
  }

  /** The last goal stays. @param {Point} at */
  toggleGoal(at) {
    const { goals } = this.#ends;
    if (!goals.some((goal) => samePoint(goal, at))) {
      if (this.#isOpen(at)) this.setEnd('addgoal', at);
    } else if (goals.length > 1) this.setEnd('removegoal', at);
  }

  /** @param {Point} to */
  #carryEnd(to) {
    const { start, goals } = this.#ends;
    const from = this.#reached;
    if (samePoint(from, to)) return this.edits.clear();
    if (!this.#isOpen(to) || isEnd(this.#ends, to)) return;
    this.edits.clear();
    if (samePoint(from, start)) return this.setEnd('start', to);
    if (goals.length === 1) return this.setEnd('goal', to);
    this.setEnd('addgoal', to);
    this.setEnd('removegoal', from);
  }

  /** @param {Point} at */
  #isOpen(at) {
    const { state } = this.#scene;
    return state.contains(at) && !(this.#current && state.terrain[state.cellAt(at)] === BLOCKED);
  }
}

/** @param {Ends} ends @param {Point} at */
export const isEnd = ({ start, goals }, at) => [start, ...goals].some((end) => samePoint(end, at));
