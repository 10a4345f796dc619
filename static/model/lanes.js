/** @import { Catalogue, Hello, LaneResult } from './types.js' */
import { number } from './format.js';

/** @type {Record<string, string>} */
const STATUS_WORDS = { unreachable: 'No path', gave_up: 'Gave up', unsupported: 'Unsupported' };

/** @param {string} status @param {number | null} cost */
export const outcome = (status, cost) =>
  status === 'found' ? `Cost ${number(cost)}` : (STATUS_WORDS[status] ?? '');

/** How far a path's cost is above the best, as a share. @param {Hello} hello @param {number} cost */
export const excess = ({ best_cost: best }, cost) =>
  best && Math.abs(cost - best) > 0.011 ? cost / best - 1 : 0;

/** A lane's title, with the options that tell it from others of its solver. @param {Hello} hello */
export function laneTitles({ lanes }) {
  return lanes.map((lane) => {
    const twins = lanes.filter((other) => other.solver === lane.solver);
    const differences = Object.entries(lane.options ?? {})
      .filter(([name, value]) => twins.some((twin) => twin.options?.[name] !== value))
      .map(([name, value]) => `${name} ${value}`);
    return [lane.title, ...differences].join(' · ');
  });
}

/** Whether the lane is a user's search that failed its check. @param {LaneResult} lane */
export const isWrong = ({ check }) => check?.ok === false;

/** Whether such a search has played its wrong step. @param {LaneResult} lane @param {number} position */
export const hasGoneWrong = ({ check }, position) => position >= (check?.position ?? Infinity);

/** Lane numbers, best first: by cost, then by cells expanded, with wrong searches last.
 * @param {LaneResult[]} lanes */
export function ranking(lanes) {
  /** @param {number} index */
  const cost = (index) => lanes[index].cost ?? Number.MAX_VALUE;
  /** @param {number} index */
  const wrong = (index) => Number(isWrong(lanes[index]));
  return [...lanes.keys()].sort(
    (a, b) => wrong(a) - wrong(b) || cost(a) - cost(b) || lanes[a].expanded - lanes[b].expanded,
  );
}

/** The algorithm that a lane runs, or that a user's log claims to.
 * @param {Catalogue | null} catalogue @param {Hello} hello @param {number} index */
export function solverOf(catalogue, { spec }, index) {
  const { name, algorithm = name } = spec.solvers[index];
  return catalogue?.solvers.find((solver) => solver.name === algorithm);
}
