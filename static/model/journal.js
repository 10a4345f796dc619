// Remembers what the latest steps overwrote. A short step back then needs no snapshot, which for
// a large maze is tens of megabytes.

/** @import { Step, TraceEvent } from './types.js' */
/** @import { Lane, Note, State } from './state.js' */
import { priorsBefore } from './prior.js';
import { eachOnLine } from './state.js';

export const DEPTH = 1000;
/** Of a longer batch only this many are kept: at such speeds keeping all would cost frames. */
const DEPTH_AT_SPEED = 100;
/** These may change any number of cells, so the journal does not reach back past them. */
const SWEEPING_OPS = new Set(['settle', 'clear', 'room']);

/** @typedef {[array: Uint8Array | Int32Array | Uint32Array, cell: number, value: number]} Saved */
/** @typedef {{step: Step, cells: Saved[], notes: [Lane, number, Note | undefined][], fields: object, laneFields: object[]}} Entry */

export class Journal {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
    /** @type {Entry[]} */
    this.past = [];
    /** Steps that are held but not applied, next first. @type {Step[]} */
    this.future = [];
  }

  /** The position after every step that is held. */
  get end() {
    return this.state.position + this.future.length;
  }

  /** @param {number} position */
  reaches(position) {
    return position >= this.state.position - this.past.length && position <= this.end;
  }

  /** @param {Step[]} steps */
  hold(steps) {
    this.future = this.future.concat(steps);
  }

  /** @param {number} position one that the journal reaches */
  moveTo(position) {
    while (this.state.position > position) this.#undo();
    const steps = this.future.splice(0, position - this.state.position);
    steps.forEach((step, index) => {
      const kept =
        steps.length - index <= DEPTH_AT_SPEED && !step.some((event) => SWEEPING_OPS.has(event.op));
      if (kept) this.past.push(entryFor(this.state, step));
      else this.past.length = 0;
      if (steps.length - index <= DEPTH_AT_SPEED + 1)
        this.state.priors = priorsBefore(this.state, step);
      this.state.applyStep(step);
    });
    this.past.splice(0, this.past.length - DEPTH);
  }

  #undo() {
    const { state } = this;
    const { step, cells, notes, fields, laneFields } = /** @type {Entry} */ (this.past.pop());
    for (const [array, cell, value] of cells) {
      array[cell] = value;
      state.changes.touch(...state.pointOf(cell));
    }
    for (const [lane, cell, note] of notes) lane.setNote(cell, note);
    Object.assign(state, fields);
    state.lanes.forEach((lane, index) => Object.assign(lane, laneFields[index]));
    this.future.unshift(step);
  }
}

/** @param {State} state @param {Step} step @returns {Entry} */
function entryFor(state, step) {
  /** @type {Saved[]} */
  const cells = [];
  for (const event of step) if (event.at) save(state, event, cells);
  // Shallow copies: they share the arrays and keep the counters.
  return {
    step,
    cells,
    notes: step
      .filter(({ op }) => op === 'note')
      .map(({ lane, at }) => [
        state.lanes[lane],
        state.cellAt(at),
        state.lanes[lane].notes.get(state.cellAt(at)),
      ]),
    fields: { ...state },
    laneFields: state.lanes.map((lane) => ({ ...lane })),
  };
}

/** @param {State} state @param {TraceEvent} event @param {Saved[]} into */
function save(state, event, into) {
  /** @type {(array: Saved[0], cell: number) => void} */
  const keep = (array, cell) => void into.push([array, cell, array[cell]]);
  const cell = state.cellAt(event.at);
  const lane = state.lanes[event.lane];
  if (event.op === 'scan') {
    eachOnLine(event.at, event.to, (x, y) => keep(lane.seen, y * state.width + x));
  } else if (lane) {
    for (const array of [lane.seen, lane.path, lane.parent, lane.g, lane.h]) keep(array, cell);
  } else {
    const { walls, terrain, marks, items, sets } = state;
    for (const array of [walls, terrain, marks, items, sets]) keep(array, cell);
    if (event.to) keep(walls, state.cellAt(event.to));
  }
}
