// The few things that are drawn at any zoom, never smaller than can be seen.

/** @import { Point, Verdict } from '../model/types.js' */
/** @import { Lane, State } from '../model/state.js' */
/** @import { Stroke } from '../model/stroke.js' */
/** @import { Palette } from './palette.js' */
/** @import { Pen } from './pen.js' */
import { NO_CELL } from '../model/state.js';

/** Parents can form a cycle, and a long trail would cost a frame. */
const LONGEST_TRAIL = 4000;

/** @param {Pen} pen @param {{start: Point, goals: Point[]}} ends @param {Palette} palette */
export function drawEnds(pen, { start, goals }, { css }) {
  const radius = pen.atLeast(0.32, 4.5);
  pen.circle(...pen.at(start), radius);
  pen.fill(css.start, css.floor);
  pen.circle(...pen.at(start), radius * 0.4);
  pen.fill(css.floor);
  const reach = pen.atLeast(0.48, goals.length > 16 ? 2 : 7.5);
  for (const goal of goals) pen.star(pen.at(goal), 5, reach, reach / 2);
  pen.fill(css.goal, css.floor);
}

/** Stands in for the outer wall where cells are too small for walls.
 * @param {Pen} pen @param {State} state @param {Palette} palette */
export function drawOutline(pen, { width, height }, { css }) {
  pen.rectangle([0, 0], [width - 1, height - 1]);
  pen.stroke(css.wall, pen.atLeast(0, 1));
}

/** Where the algorithm is working. @param {Pen} pen @param {State} state @param {Lane | null} lane @param {Palette} palette */
export function drawHead(pen, state, lane, { css }) {
  if (state.focus) {
    pen.rectangle(...state.focus);
    pen.stroke(css.cursor, pen.atLeast(0.12, 2));
  }
  const { head } = lane ?? state;
  if (head === NO_CELL || (lane && lane.status !== 'running')) return;
  const [x, y] = pen.at(state.pointOf(head));
  if (state.lattice.isSquare) pen.square(x, y, pen.atLeast(0.36, 2.5));
  else pen.circle(x, y, pen.atLeast(0.38, 2.5));
  if (lane) pen.stroke(css.start, pen.atLeast(0.08, 1.5));
  else pen.fill(css.cursor);
}

/** The inspected cell, and the way to it by its parents.
 * @param {Pen} pen @param {State} state @param {Lane | null} lane @param {Point} at @param {Palette} palette */
export function drawCursor(pen, state, lane, at, { css }) {
  /** @type {Set<number>} */
  const trail = new Set();
  let cell = state.cellAt(at);
  while (lane && cell !== NO_CELL && !trail.has(cell) && trail.size < LONGEST_TRAIL) {
    trail.add(cell);
    cell = lane.parent[cell];
  }
  if (trail.size > 1) {
    pen.polyline([...trail].map((step) => pen.at(state.pointOf(step))));
    pen.faded(0.75, () => pen.stroke(css.start, pen.atLeast(0.05, 2)));
  }
  if (pen.cellSize >= 8) pen.outline(at);
  else pen.square(...pen.at(at), pen.atLeast(0.5, 4));
  pen.stroke(css.cursor, pen.atLeast(0.06, 2.5));
}

/** A solid ring on the cell at fault, and a dashed one on the cell it is weighed against.
 * @param {Pen} pen @param {Verdict} verdict @param {Palette} palette */
export function drawFault(pen, { cells = [] }, { css }) {
  cells.forEach((at, index) => {
    pen.context.setLineDash(index === 0 ? [] : [4 * devicePixelRatio, 7 * devicePixelRatio]);
    pen.circle(...pen.at(at), pen.atLeast(0.72, 9));
    pen.stroke(index === 0 ? css.fault : css.cursor, pen.atLeast(0.06, 3.5));
  });
  pen.context.setLineDash([]);
}

/** @param {Pen} pen @param {Stroke} draft @param {Palette} palette */
export function drawDraft(pen, { edits }, { css }) {
  for (const { kind, at, value } of edits.values()) {
    if (kind === 'cost') {
      pen.outline(at);
      pen.fill([css.wall, css.floor][value] ?? css.mud);
    } else if (kind === 'wall' || kind === 'open') {
      pen.side(at, value);
      pen.stroke(kind === 'wall' ? css.cursor : css.floor, pen.atLeast(0.18, 2));
    }
  }
}
