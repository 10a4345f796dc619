// One plain sentence for a step. It knows no algorithm by name, so it serves any.

/** @import { Step, TraceEvent } from './types.js' */
/** @import { Scene } from './replica.js' */
/** @import { Deed } from './deeds.js' */
import { deedsOf } from './deeds.js';
import { counted, number, point } from './format.js';
import { isTour } from './lanes.js';
import { describePose, describeWrongWall } from './mouse.js';
import { solveStart } from './replica.js';
import { fromAmount, NO_CELL } from './state.js';
import { formula, plainH, sumOf, valuesOf } from './values.js';

const list = new Intl.ListFormat('en-GB');

/** @param {string[]} clauses @param {string} otherwise */
function sentence(clauses, otherwise) {
  if (clauses.length === 0) return otherwise;
  const text = list.format(clauses);
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** A step may come to one cell twice. @param {TraceEvent[]} events */
function cells(events) {
  const points = new Set(events.map(({ at }) => point(at)));
  return points.size === 1 ? point(events[0].at) : counted(points.size, 'cell');
}

/** @param {TraceEvent} event */
const area = ({ at, to }) => `${to[0] - at[0] + 1}×${to[1] - at[1] + 1}`;

/** What to say of a step's events of one kind, in the order of telling.
 * @type {Record<string, (events: TraceEvent[]) => string>} */
const BUILDING = {
  focus: ([event]) => `turns to the ${area(event)} area at ${point(event.at)}`,
  room: ([event]) => `makes a ${area(event)} room at ${point(event.at)}`,
  clear: () => 'clears the walls inside',
  carve: ([{ at, to }, ...more]) =>
    more.length ? `removes ${more.length + 1} walls` : `carves from ${point(at)} to ${point(to)}`,
  wall: ([{ at, to }, ...more]) =>
    more.length
      ? `builds ${more.length + 1} walls`
      : `builds a wall between ${point(at)} and ${point(to)}`,
  block: (events) => `blocks ${cells(events)}`,
  open: (events) => `clears the ground on ${cells(events)}`,
  terrain: (events) => `lays costlier ground on ${cells(events)}`,
  loot: (events) => `puts loot on ${cells(events)}`,
  active: (events) => `moves on to ${point(events[events.length - 1].at)}`,
  candidate: (events) => `notes ${cells(events)} as possible to choose next`,
  none: (events) => `is done with ${cells(events)}`,
  set: (events) => `updates the set of ${cells(events)}`,
  settle: () => 'finishes',
};

/** @param {TraceEvent} event */
function kindOf({ op, mark, cost }) {
  if (op === 'mark') return mark;
  if (op === 'terrain' && cost < 2) return cost === 0 ? 'block' : 'open';
  return op;
}

/** @param {Step} step */
export function describeBuilding(step) {
  const carves = step.some((event) => event.op === 'carve');
  const clauses = Object.entries(BUILDING).flatMap(([kind, say]) => {
    const events = step.filter((event) => kindOf(event) === kind);
    const goesWithoutSaying = carves && (kind === 'active' || kind === 'none');
    return events.length > 0 && !goesWithoutSaying ? [say(events)] : [];
  });
  return sentence(clauses, 'Nothing has been built yet.');
}

/** @param {Scene} scene @param {number} index the lane */
export function describeSearch(scene, index) {
  const { hello, state } = scene;
  const lane = state.lanes[index];
  const { reason, check } = hello.lanes[index];
  if (check?.detail && check.position === state.position) return check.detail;
  const because = sentence(reason ? [reason.replace(/\.$/, '')] : [], '');
  if (lane.status === 'found') {
    const work = counted(lane.expanded, 'expansion');
    return `Found a path of cost ${number(lane.cost)} after ${work}. ${because}`.trimEnd();
  }
  if (lane.status === 'unreachable')
    return because || 'Has nowhere left to look: no path reaches a goal.';
  if (lane.status !== 'running') return because || 'Gave up.';
  if (state.sketch) return 'The values of this step are still loading.';

  const deeds = deedsOf(scene, index);
  if (hello.lanes[index].mouse && deeds.some(({ op }) => op !== 'path'))
    return describeMouse(scene, index, deeds);
  const clauses = Object.entries(SEARCHING).flatMap(([kind, say]) => {
    const own = deeds.filter((deed) => deed.kind === kind || deed.op === kind);
    return own.length > 0 ? [say(own, scene, index)] : [];
  });
  return sentence(clauses, 'Ready to start.');
}

/** @param {Scene} scene @param {number} index @param {Deed[]} deeds */
function describeMouse({ state }, index, deeds) {
  const lane = state.lanes[index];
  const notes = deeds.filter(({ op }) => op === 'note');
  const clauses = [
    lane.pose ? describePose(lane.pose) : '',
    notes.length > 0 ? `changes its notes on ${cells(notes)}` : '',
    describeWrongWall(state, lane, notes),
  ];
  return sentence(clauses.filter(Boolean), 'Ready to start.');
}

/** What to say of a lane's deeds of one op or kind, in the order of telling.
 * @type {Record<string, (deeds: Deed[], scene: Scene, index: number) => string>} */
const SEARCHING = {
  bound: describeBound,
  expand: describeExpansion,
  scan: (lines) => `scans ${counted(lines.length, 'line')}`,
  new: (deeds) => `adds ${cells(deeds)} to the frontier`,
  lower: describeLowering,
  requeue: (deeds) => `puts ${cells(deeds)}, already waiting, on the frontier again`,
  reopen: (deeds) => `puts ${cells(deeds)}, already explored, back on the frontier`,
  meet: (deeds) => `meets the other side’s search at ${cells(deeds)}`,
  number: (deeds) => `numbers ${cells(deeds)}`,
  renumber: (deeds) => `renumbers ${cells(deeds)}`,
  drop: (deeds) => `rules out ${cells(deeds)}`,
  forget: (deeds, { hello }, index) =>
    `${isTour(hello.lanes[index]) ? 'clears away' : 'backs out of'} ${cells(deeds)}`,
  path(deeds, { hello }, index) {
    const last = point(deeds[deeds.length - 1].at);
    return isTour(hello.lanes[index])
      ? `walks the tour to ${last}`
      : `traces the path back to ${last}`;
  },
};

/** @param {Deed[]} deeds @param {Scene} scene @param {number} index */
function describeBound(deeds, { hello }, index) {
  const bound = number(deeds[deeds.length - 1].bound);
  if (isTour(hello.lanes[index])) return `has a tour of cost ${bound}`;
  return `starts a round with ${formula(hello.lanes[index].options.weight ?? 1)} at most ${bound}`;
}

/** @param {Deed[]} deeds @param {Scene} scene @param {number} index */
function describeExpansion([deed], scene, index) {
  const { hello, state } = scene;
  const { check, ignores_g: ignoresG, counts_moves: countsMoves } = hello.lanes[index];
  const at = point(deed.at);
  if (deed.g === undefined && deed.h === undefined && !check) {
    const fills = state.lastStep.some(
      (event) =>
        event.lane === index && event.op === 'drop' && state.cellAt(event.at) === deed.cell,
    );
    if (fills) return `finds a dead end at ${at}`;
    const from = state.priors[index]?.head ?? NO_CELL;
    if (from === NO_CELL)
      return `${state.position === solveStart(hello) + 1 ? 'starts' : 'is'} at ${at}`;
    return `moves from ${point(state.pointOf(from))} ${deed.kind === 'visit' ? '' : 'back '}to ${at}`;
  }
  const values = valuesOf(scene, index)(deed.cell, deed);
  const { g, h, weight } = values;
  const opening = `expands ${at}${deed.backward ? ' from the goal’s side' : ''}`;
  if (h !== null && (ignoresG || g === null))
    return `${opening} with h = ${number(plainH(values))}`;
  if (g === null) return opening;
  if (countsMoves) return `${opening} at depth ${number(g)}`;
  if (h === null || (!hello.lanes[index].options.heuristic && h === 0))
    return `${opening} with g = ${number(g)}`;
  return `${opening} with f = ${weight === 1 ? '' : `${formula(weight)} = `}${sumOf(values)}`;
}

/** @param {Deed[]} deeds */
function describeLowering(deeds) {
  if (deeds.length > 2) return `lowers the g of ${cells(deeds)} already waiting`;
  const falls = deeds.map(
    ({ at, g, oldG }) => `of ${point(at)} from ${number(fromAmount(oldG))} to ${number(g)}`,
  );
  return `finds a cheaper way, lowering the g ${falls.join(' and ')}`;
}
