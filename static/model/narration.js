// One plain sentence for a step. It reads only events, so it serves any algorithm.

/** @import { LaneResult, Step, TraceEvent } from './types.js' */
/** @import { Scene } from './replica.js' */
import { counted, number, point } from './format.js';
import { fromAmount } from './state.js';

const list = new Intl.ListFormat('en-GB');

/** @param {Step} events @param {string} op */
const all = (events, op) => events.filter((event) => event.op === op);

/** @param {string[]} clauses @param {string} otherwise */
function sentence(clauses, otherwise) {
  if (clauses.length === 0) return otherwise;
  const text = list.format(clauses);
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** @param {TraceEvent[]} events */
const cells = (events) =>
  events.length === 1 ? point(events[0].at) : counted(events.length, 'cell');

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
  candidate: (events) => `notes ${cells(events)} as a possible next choice`,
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
export function describeSearch({ hello, state }, index) {
  const lane = state.lanes[index];
  const { reason, check } = hello.lanes[index];
  if (check?.detail && check.position === state.position) return check.detail;
  if (lane.status === 'found') {
    return `Found a path of cost ${number(lane.cost)} after ${counted(lane.expanded, 'expansion')}.`;
  }
  if (lane.status === 'unreachable') return 'Has nowhere left to look: no path reaches a goal.';
  if (lane.status !== 'running')
    return sentence(reason ? [reason.replace(/\.$/, '')] : [], 'Gave up.');

  const events = state.lastStep.filter((event) => event.lane === index);
  /** @type {string[]} */
  const clauses = [];
  /** @type {(op: string, say: (events: TraceEvent[]) => string) => void} */
  const tell = (op, say) => {
    if (all(events, op).length > 0) clauses.push(say(all(events, op)));
  };
  tell('bound', ([{ bound }]) => `starts a round with f at most ${number(bound)}`);
  tell('expand', ([{ at, backward }]) => {
    const cell = state.cellAt(at);
    const [g, h] = [fromAmount(lane.g[cell]), fromAmount(lane.h[cell])];
    const numbers = describeNumbers(hello.lanes[index], g, h);
    return `expands ${point(at)}${backward ? ' from the goal’s side' : ''}${numbers}`;
  });
  tell('scan', (lines) => `scans ${counted(lines.length, 'line')}`);
  tell('reach', (reached) => `adds ${cells(reached)} to the frontier`);
  tell('estimate', (estimated) => `updates its estimate for ${cells(estimated)}`);
  tell('drop', (dropped) => `rules out ${cells(dropped)}`);
  tell('forget', (forgotten) => `backs out of ${cells(forgotten)}`);
  tell('path', (path) => `traces the path back to ${point(path[path.length - 1].at)}`);
  return sentence(clauses, 'Ready to start.');
}

/** @param {LaneResult} result @param {number | null} g @param {number | null} h */
function describeNumbers(result, g, h) {
  if (result.ignores_g && h !== null) return ` with h = ${number(h)}`;
  if (result.counts_moves && g !== null) return ` at depth ${number(g)}`;
  if (g !== null && h !== null) return ` with f = ${number(g)} + ${number(h)} = ${number(g + h)}`;
  if (g !== null) return ` with g = ${number(g)}`;
  return h === null ? '' : ` with h = ${number(h)}`;
}
