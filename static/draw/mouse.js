// A micromouse: where it stands, and the colours, text and walls that its program has set.

/** @import { Lane, State } from '../model/state.js' */
/** @import { Palette } from './palette.js' */
/** @import { Pen } from './pen.js' */
import { believedSides, wrongSides } from '../model/mouse.js';
import { wallThickness } from './wall-image.js';

/** By the letters of the mms protocol. @type {Record<string, string>} */
const COLOURS = {
  k: '#000000', b: '#2060ff', a: '#a0a0a0', c: '#00d0e0', g: '#10c040', o: '#ff8a00', r: '#ff2020', w: '#ffffff',
  y: '#f5dc00', B: '#102090', C: '#007580', A: '#505050', G: '#08601c', R: '#8a0c0c', Y: '#8a7c00',
}; // prettier-ignore
/** In CSS pixels. */
const TEXT_FROM = 12;
const LETTERS_IN_A_ROW = 5;

/** They are washes, so that walls and text stay legible on any.
 * @param {Pen} pen @param {State} state @param {Lane} lane @param {Palette} palette */
export function drawColours(pen, state, { notes }, { css }) {
  for (const [cell, { color }] of notes) {
    if (!color) continue;
    pen.square(...state.pointOf(cell), 0.5);
    pen.fill(css.floor);
    pen.square(...state.pointOf(cell), 0.5);
    pen.faded(0.45, () => pen.fill(COLOURS[color]));
  }
}

/** A wrong wall has a cross as well as a colour.
 * @param {Pen} pen @param {State} state @param {Lane} lane @param {Palette} palette */
export function drawBeliefs(pen, state, lane, { css }) {
  for (const cell of lane.notes.keys()) {
    for (const side of believedSides(lane, cell)) pen.side(state.pointOf(cell), side);
  }
  pen.stroke(css.wall, wallThickness(pen.frame.size) / pen.frame.size);
  const arm = pen.atLeast(0.15, 3);
  for (const cell of lane.notes.keys()) {
    const at = state.pointOf(cell);
    for (const side of wrongSides(state, lane, cell)) {
      const [x, y] = state.lattice.beyond(at, side).map((value, axis) => (value + at[axis]) / 2);
      pen.side(at, side);
      pen.line(x - arm, y - arm, x + arm, y + arm);
      pen.line(x - arm, y + arm, x + arm, y - arm);
    }
  }
  pen.stroke(css.fault, pen.atLeast(0.1, 2));
}

/** @param {Pen} pen @param {State} state @param {Lane} lane @param {Palette} palette */
export function drawTexts(pen, state, { notes }, { css, font }) {
  if (pen.cellSize < TEXT_FROM) return;
  const { context, frame } = pen;
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', fillStyle: css.number });
  context.font = `${Math.round(frame.size * Math.min(pen.atLeast(0.3, 10), 0.6))}px ${font}`;
  pen.eachVisible(state.width, (cell, x, y) => {
    const text = notes.get(cell)?.text ?? '';
    const rows = [text.slice(0, LETTERS_IN_A_ROW), text.slice(LETTERS_IN_A_ROW)].filter(Boolean);
    rows.forEach((row, index) => {
      context.fillText(
        row,
        pen.x(x),
        pen.y(y + 0.02 + 0.38 * (index - (rows.length - 1) / 2)),
        frame.size * 0.84,
      );
    });
  });
}

/** An arrowhead. @param {Pen} pen @param {Lane} lane @param {Palette} palette */
export function drawMouse(pen, { pose }, { css }) {
  if (!pose) return;
  const x = pose.at[0] - (pose.side === 'w' ? 0.5 : 0);
  const y = pose.at[1] + (pose.side === 's' ? 0.5 : 0);
  const size = pen.atLeast(0.42, 6);
  // Each corner is so many turns from straight ahead, and so far out.
  const corners = [[0, 1], [0.39, 1], [0.5, 0.4], [0.61, 1]]; // prettier-ignore
  pen.polyline(
    corners.map(([turn, reach]) => {
      const angle = 2 * Math.PI * (pose.heading / 8 + turn);
      return [x + size * reach * Math.sin(angle), y - size * reach * Math.cos(angle)];
    }),
  );
  pen.context.closePath();
  pen.fill(pose.crashed ? css.fault : css.cursor, css.start);
}
