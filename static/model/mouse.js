// A micromouse's beliefs against the maze, and its figures in words.

/** @import { Lane, State } from './state.js' */
/** @import { MouseResult, MouseRun, TraceEvent } from './types.js' */
import { counted, number, point } from './format.js';

/** In eighths of a turn. */
const HEADINGS = [
  'north',
  'north-east',
  'east',
  'south-east',
  'south',
  'south-west',
  'west',
  'north-west',
];

/** @param {number} side */
export const sideName = (side) => HEADINGS[2 * side];

/** @param {Lane} lane @param {number} cell */
export const believedSides = ({ notes }, cell) =>
  [0, 1, 2, 3].filter((side) => (notes.get(cell)?.walls ?? 0) & (1 << side));

/** Where the mouse has set a wall that the maze lacks. @param {State} state @param {Lane} lane @param {number} cell */
export function wrongSides(state, lane, cell) {
  const at = state.pointOf(cell);
  return state.terrain[cell]
    ? believedSides(lane, cell).filter((side) => state.canMove(at, side))
    : [];
}

/** @param {TraceEvent} pose */
export function describePose({ at, side, heading, crashed }) {
  const place = side ? `on the ${side === 's' ? 'south' : 'west'} edge of` : 'at';
  return `${crashed ? 'crashes facing' : 'faces'} ${HEADINGS[heading]} ${place} ${point(at)}`;
}

/** The first wall of these notes that is not there. @param {State} state @param {Lane} lane @param {TraceEvent[]} notes */
export function describeWrongWall(state, lane, notes) {
  for (const { at } of notes) {
    const [side] = wrongSides(state, lane, state.cellAt(at));
    if (side !== undefined)
      return `believes in a wall ${sideName(side)} of ${point(at)} that is not there`;
  }
  return '';
}

/** @param {MouseRun} run */
const describeRun = ({ distance, turns }) =>
  `distance ${number(distance)}, ${counted(turns, 'turn')}`;

/** The whole recording, a line for each figure. @param {MouseResult} mouse */
export function mouseFigures({
  score,
  best_run: best,
  total,
  crashes,
  cells_seen: seen,
  wrong_walls: wrong,
}) {
  return [
    `Final score: ${number(score)} (lower is better)`,
    `Best run: ${best ? describeRun(best) : 'none reached a goal'}`,
    `In all: ${describeRun(total)}`,
    `Cells seen: ${number(seen)}`,
    `Crashes: ${number(crashes)}`,
    `Walls set wrongly: ${number(wrong)}`,
  ];
}
