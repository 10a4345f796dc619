/** @import { Catalogue, Hello, LaneResult } from './types.js' */
/** @import { Lane } from './state.js' */
import { number } from './format.js';

/** @type {Record<string, string>} */
const STATUS_WORDS = { unreachable: 'No path', gave_up: 'Gave up', unsupported: 'Unsupported' };

/** @param {string} status @param {number | null} cost */
export const outcome = (status, cost) =>
  status === 'found' ? `Cost ${number(cost)}` : (STATUS_WORDS[status] ?? '');

/** @type {Record<string, string>} */
const OBJECTIVE_WORDS = { loot: 'all loot', goals: 'all goals', 'any-angle': 'any angle' };

/** @param {LaneResult} lane */
export const isTour = ({ objective }) => objective === 'loot' || objective === 'goals';

/**
 * What sets a lane's task apart from the maze's own, or ''. Costs compare only within one contest.
 * @param {Hello} hello @param {LaneResult} lane
 */
export function contestOf({ maze }, { objective = '', options, mouse }) {
  if (mouse) return 'mouse';
  const cutsAcross = options?.moves > maze.moves && objective !== 'any-angle';
  return [OBJECTIVE_WORDS[objective], cutsAcross && '8 moves'].filter(Boolean).join(', ');
}

/** How far a lane's cost is above the best in its contest, as a share; null if no best is known.
 * @param {Hello} hello @param {number} index */
export function excess(hello, index) {
  const { cost } = hello.lanes[index];
  const contest = contestOf(hello, hello.lanes[index]);
  const proof = hello.lanes.find((lane) => lane.optimal && contestOf(hello, lane) === contest);
  const best = contest ? (proof?.cost ?? null) : hello.best_cost;
  if (cost === null || best === null) return null;
  return best && Math.abs(cost - best) > 0.011 ? cost / best - 1 : 0;
}

/** @type {Record<string, (value: unknown) => string>} */
const OPTION_WORDS = {
  heuristic: String,
  hand: (hand) => `${hand} hand`,
  moves: (moves) => `${moves} moves`,
};

/** Each lane's title, with the options in which it departs from most others of its solver.
 * @param {Hello} hello */
export function laneTitles({ lanes, maze }) {
  return lanes.map((lane) => {
    const twins = lanes.filter((other) => other.solver === lane.solver);
    const differences = Object.entries(lane.options ?? {})
      .filter(([name, value]) => {
        if (name === 'weight' && value !== 1) return true;
        if (name === 'moves' && value > maze.moves && lane.objective !== 'any-angle') return true;
        if (name === 'heuristic' && value === 'landmarks') return true;
        return 2 * twins.filter((twin) => twin.options?.[name] === value).length <= twins.length;
      })
      .map(([name, value]) => OPTION_WORDS[name]?.(value) ?? `${name} ${value}`);
    return [lane.title, ...differences].join(' · ');
  });
}

/** Whether the lane is a user's search that failed its check. @param {LaneResult} lane */
export const isWrong = ({ check }) => check?.ok === false;

/** Whether such a search has played its wrong step. @param {LaneResult} lane @param {number} position */
export const hasGoneWrong = ({ check }, position) => position >= (check?.position ?? Infinity);

/**
 * The lanes of each contest, the maze's own first. Within one they go by cost or a mouse's score, then by cells
 * expanded, with wrong searches last.
 * @param {Hello} hello @returns {number[][]}
 */
export function rankings(hello) {
  const { lanes } = hello;
  /** @param {number} index */
  const cost = (index) => lanes[index].mouse?.score ?? lanes[index].cost ?? Number.MAX_VALUE;
  /** @param {number} index */
  const wrong = (index) => Number(isWrong(lanes[index]));
  const order = [...lanes.keys()].sort(
    (a, b) => wrong(a) - wrong(b) || cost(a) - cost(b) || lanes[a].expanded - lanes[b].expanded,
  );
  const contests = lanes.map((lane) => contestOf(hello, lane));
  return [...new Set(contests)]
    .sort()
    .map((contest) => order.filter((index) => contests[index] === contest));
}

/** The most cells that a lane has held at once, or null while that is not known. A search that
 * keeps no frontier, as IDA* does, holds its route, which only its result counts.
 * @param {LaneResult} result @param {Lane} lane */
export function peakOf(result, { status, peakFrontier }) {
  if (status !== 'running') return result.peak_frontier;
  return peakFrontier === 0 && result.peak_frontier > 0 ? null : peakFrontier;
}

/** The algorithm that a lane runs, or that a user's log claims to.
 * @param {Catalogue | null} catalogue @param {Hello} hello @param {number} index */
export function solverOf(catalogue, { spec }, index) {
  const { name, algorithm = name } = spec.solvers[index];
  return catalogue?.solvers.find((solver) => solver.name === algorithm);
}
