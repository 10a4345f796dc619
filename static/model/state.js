// What a viewer sees: events applied in order. common/events/state.c is the same thing in C, and
// docs/protocol.md defines both.

/** @import { Point, Step, TraceEvent } from './types.js' */
/** @import { Prior } from './prior.js' */
import { Changes } from './changes.js';
import { Lattice } from './lattice.js';

/** @param {string} letter */
const code = (letter) => letter.charCodeAt(0);

export const NO_CELL = -1;
/** Cells hold g and h in hundredths, or this. */
export const NO_AMOUNT = 0xffffffff;
export const BLOCKED = 0;
/** Of a square. */
export const Wall = { north: 1, east: 2, south: 4, west: 8 };
/** An absent cell lies outside the mask, or past the end of its ring. */
export const Item = { room: 1, loot: 2, absent: 4 };

// These three use the letters of a snapshot.
/** @type {Record<string, number>} */
export const Mark = { none: code('.'), active: code('a'), candidate: code('c') };
export const Seen = {
  not: code('.'),
  numbered: code('n'),
  scanned: code('s'),
  frontier: code('f'),
  explored: code('e'),
  frontierBackward: code('F'),
  exploredBackward: code('E'),
  dropped: code('x'),
};
export const Path = { not: code('.'), end: code('*'), firstDirection: code('0') };

/** @param {number | null} value */
export const toAmount = (value) => (value === null ? NO_AMOUNT : Math.round(value * 100));
/** @param {number} amount */
export const fromAmount = (amount) => (amount === NO_AMOUNT ? null : amount / 100);
/** @param {number} seen */
export const isFrontier = (seen) => seen === Seen.frontier || seen === Seen.frontierBackward;
/** @param {number} seen */
export const isExplored = (seen) => seen === Seen.explored || seen === Seen.exploredBackward;

/** What an event makes of its cell's `seen`, or 0 if it leaves that alone. @param {TraceEvent} event */
export function seenAfter({ op, backward }) {
  if (op === 'reach') return backward ? Seen.frontierBackward : Seen.frontier;
  if (op === 'expand') return backward ? Seen.exploredBackward : Seen.explored;
  if (op === 'drop') return Seen.dropped;
  return op === 'forget' ? Seen.scanned : 0;
}

/** What a micromouse has noted of a cell. @typedef {{walls: number, color: string, text: string}} Note */

export class Lane {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    const cellCount = width * height;
    this.seen = new Uint8Array(cellCount).fill(Seen.not);
    this.path = new Uint8Array(cellCount).fill(Path.not);
    this.parent = new Int32Array(cellCount).fill(NO_CELL);
    this.g = new Uint32Array(cellCount).fill(NO_AMOUNT);
    this.h = new Uint32Array(cellCount).fill(NO_AMOUNT);
    this.head = NO_CELL;
    this.expanded = 0;
    this.frontier = 0;
    this.peakFrontier = 0;
    /** @type {number | null} */
    this.bound = null;
    /** @type {number | null} */
    this.cost = null;
    this.status = 'running';
    /** A micromouse's last `pose` event. @type {TraceEvent | null} */
    this.pose = null;
    /** By cell; none is empty. @type {Map<number, Note>} */
    this.notes = new Map();
    this.changes = new Changes(width, height);
  }

  /** @param {number} cell @param {Partial<Note>} [note] in place of the last */
  setNote(cell, { walls = 0, color = '', text = '' } = {}) {
    if (walls || color || text) this.notes.set(cell, { walls, color, text });
    else this.notes.delete(cell);
  }

  /** @param {number} cell @param {number} seen */
  see(cell, seen) {
    this.frontier += Number(isFrontier(seen)) - Number(isFrontier(this.seen[cell]));
    this.peakFrontier = Math.max(this.peakFrontier, this.frontier);
    this.seen[cell] = seen;
  }
}

export class State {
  /** The blank state. @param {number} width @param {number} height @param {number} laneCount
   * @param {string} [shape] */
  constructor(width, height, laneCount, shape) {
    const cellCount = width * height;
    this.lattice = new Lattice({ width, height, shape });
    this.width = width;
    this.height = height;
    this.position = 0;
    /** True while the lanes' g, h and parents are still on their way. */
    this.sketch = false;
    this.walls = new Uint8Array(cellCount).fill(this.lattice.allWalls);
    this.terrain = new Uint8Array(cellCount).fill(1);
    this.marks = new Uint8Array(cellCount).fill(Mark.none);
    this.items = new Uint8Array(cellCount);
    this.sets = new Uint32Array(cellCount);
    this.head = NO_CELL;
    /** @type {[Point, Point] | null} */
    this.focus = null;
    this.lanes = Array.from({ length: laneCount }, () => new Lane(width, height));
    /** The events that led to this position. @type {Step} */
    this.lastStep = [];
    /** For each lane, what they overwrote. The journal and snapshots set it. @type {Prior[]} */
    this.priors = [];
    this.changes = new Changes(width, height);
    for (let y = 0; y < height; y++) {
      const [end, next] = [y * width + this.lattice.rowLength(y), (y + 1) * width];
      this.terrain.fill(BLOCKED, end, next);
      this.items.fill(Item.absent, end, next);
    }
  }

  /** @param {Point} point */
  cellAt(point) {
    return point[1] * this.width + point[0];
  }

  /** @param {number} cell @returns {Point} */
  pointOf(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** @param {Point} point */
  contains(point) {
    return this.lattice.has(point) && !(this.items[this.cellAt(point)] & Item.absent);
  }

  /** Whether a move that way is allowed. A diagonal may cut no corner.
   * @param {Point} at @param {number} way @returns {boolean} */
  canMove(at, way) {
    const { lattice } = this;
    if (way >= 4 && lattice.isSquare) {
      /** @type {(first: number, second: number) => boolean} */
      const round = (first, second) =>
        this.canMove(at, first) && this.canMove(lattice.beyond(at, first), second);
      return round(way - 4, (way - 3) % 4) && round((way - 3) % 4, way - 4);
    }
    if (this.walls[this.cellAt(at)] & (1 << way)) return false;
    return this.terrain[this.cellAt(lattice.beyond(at, way))] !== BLOCKED;
  }

  /** @param {Step} step */
  applyStep(step) {
    for (const event of step) {
      if (event.lane === undefined) build(this, event);
      else search(this, this.lanes[event.lane], event);
    }
    this.lastStep = step;
    this.position++;
  }
}

/** @param {State} state @param {TraceEvent} event */
function build(state, event) {
  if (event.op === 'settle') return settle(state);
  if (!event.at) return;
  const cell = state.cellAt(event.at);
  state.changes.touch(event.at[0], event.at[1]);
  switch (event.op) {
    case 'carve':
      state.head = state.cellAt(event.to);
      return setWall(state, event, false);
    case 'wall':
      return setWall(state, event, true);
    case 'clear':
      return clear(state, event);
    case 'room':
      return eachInRectangle(state, event, (inside) => (state.items[inside] |= Item.room));
    case 'focus':
      state.focus = [event.at, event.to];
      break;
    case 'terrain':
      state.terrain[cell] = event.cost;
      if (event.cost === BLOCKED) state.items[cell] &= ~Item.loot;
      break;
    case 'mark':
      state.marks[cell] = Mark[event.mark];
      if (event.mark === 'active') state.head = cell;
      break;
    case 'set':
      state.sets[cell] = event.set;
      break;
    case 'loot':
      state.items[cell] |= Item.loot;
      break;
  }
}

/** @param {State} state */
function settle(state) {
  state.marks.fill(Mark.none);
  state.sets.fill(0);
  state.focus = null;
  state.head = NO_CELL;
  state.changes.touchAll();
}

/** @param {State} state @param {TraceEvent} event @param {boolean} up */
function setWall(state, { at, to }, up) {
  const side = state.lattice.sideTo(at, to);
  const here = state.cellAt(at);
  const there = state.cellAt(to);
  const wall = 1 << side;
  const opposite = 1 << (side ^ 2);
  state.walls[here] = up ? state.walls[here] | wall : state.walls[here] & ~wall;
  state.walls[there] = up ? state.walls[there] | opposite : state.walls[there] & ~opposite;
  state.changes.touch(to[0], to[1]);
}

/** @param {State} state @param {TraceEvent} event */
function clear(state, event) {
  const [left, top] = event.at;
  const [right, bottom] = event.to;
  eachInRectangle(state, event, (cell, x, y) => {
    state.walls[cell] &=
      (y === top ? Wall.north : 0) |
      (x === right ? Wall.east : 0) |
      (y === bottom ? Wall.south : 0) |
      (x === left ? Wall.west : 0);
  });
}

/**
 * @param {State} state
 * @param {TraceEvent} event
 * @param {(cell: number, x: number, y: number) => void} change
 */
function eachInRectangle(state, { at, to }, change) {
  for (let y = at[1]; y <= to[1]; y++) {
    for (let x = at[0]; x <= to[0]; x++) {
      change(y * state.width + x, x, y);
      state.changes.touch(x, y);
    }
  }
}

/** @param {State} state @param {Lane} lane @param {TraceEvent} event */
function search(state, lane, event) {
  if (event.op === 'bound') lane.bound = event.bound ?? null;
  if (event.op === 'done') {
    lane.status = event.status;
    lane.cost = event.cost ?? null;
  }
  if (!event.at) return;
  const cell = state.cellAt(event.at);
  lane.changes.touch(event.at[0], event.at[1]);
  switch (event.op) {
    case 'reach':
      lane.see(cell, seenAfter(event));
      return takeValues(state, lane, cell, event);
    case 'expand':
      lane.see(cell, seenAfter(event));
      lane.head = cell;
      lane.expanded++;
      return takeValues(state, lane, cell, event);
    case 'estimate':
      if (lane.seen[cell] === Seen.not) lane.see(cell, Seen.numbered);
      return takeValues(state, lane, cell, event);
    case 'scan':
      return scan(state, lane, event);
    case 'drop':
    case 'forget':
      return lane.see(cell, seenAfter(event));
    case 'note':
      return lane.setNote(cell, event);
    case 'pose':
      lane.pose = event;
      break;
    case 'path':
      lane.path[cell] = event.to
        ? Path.firstDirection + state.lattice.sideTo(event.at, event.to)
        : Path.end;
      break;
  }
}

/** @param {State} state @param {Lane} lane @param {number} cell @param {TraceEvent} event */
function takeValues(state, lane, cell, { g, h, parent }) {
  if (g !== undefined) lane.g[cell] = toAmount(g);
  if (h !== undefined) lane.h[cell] = toAmount(h);
  if (parent) lane.parent[cell] = state.cellAt(parent);
}

/** @param {State} state @param {Lane} lane @param {TraceEvent} event */
function scan(state, lane, { at, to }) {
  eachOnLine(at, to, (x, y) => {
    const cell = y * state.width + x;
    if (lane.seen[cell] === Seen.not) lane.seen[cell] = Seen.scanned;
    lane.changes.touch(x, y);
  });
}

/**
 * Visits a straight or diagonal line of cells, ends included.
 * @param {Point} from @param {Point} to @param {(x: number, y: number) => void} visit
 */
export function eachOnLine(from, to, visit) {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  for (let i = 0; i <= length; i++) visit(from[0] + i * Math.sign(dx), from[1] + i * Math.sign(dy));
}
