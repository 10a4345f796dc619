/** @import { Spec } from './types.js' */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} point what to watch for
 * @property {string} cast who races
 * @property {number} subject the lane that makes the point
 * @property {Spec} spec as the server echoes it, with every default
 */

/** Edits that give a rectangle of cells one cost.
 * @param {number} cost @param {number} left @param {number} top @param {number} right @param {number} bottom */
function patch(cost, left, top, right, bottom) {
  const edits = [];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) edits.push(`cost:${x},${y},${cost}`);
  }
  return edits;
}

/** Open ground, crossed from left to right. @param {string[][]} patches @returns {Spec['maze']} */
function field(...patches) {
  const edits = patches.length > 0 ? { edits: patches.flat().join(';') } : {};
  return {
    generator: 'empty',
    width: 25,
    height: 17,
    seed: '1',
    start: [3, 8],
    goals: [[21, 8]],
    ...edits,
  };
}

const ASTAR = { name: 'astar', weight: 1, ties: 'low-h' };

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: 'Depth-first takes the long way',
    point:
      'It keeps the first path that it stumbles on. Breadth-first tries near cells before far ones, so its path is the shortest.',
    cast: 'DFS and BFS',
    subject: 0,
    spec: {
      maze: { generator: 'kruskal', width: 25, height: 17, seed: '5', loops: 1 },
      solvers: [{ name: 'dfs', seed: '0' }, { name: 'bfs' }],
    },
  },
  {
    title: 'A* knows which way to look',
    point:
      'On open ground breadth-first spreads in every direction. A* finds a path as short from a fraction of the cells.',
    cast: 'BFS and A*',
    subject: 1,
    spec: { maze: field(), solvers: [{ name: 'bfs' }, ASTAR] },
  },
  {
    title: 'Greedy walks into a trap',
    point:
      'It follows whatever looks nearest the goal and forgets what the way has cost. A* counts both, and goes round.',
    cast: 'Greedy and A*',
    subject: 0,
    spec: {
      maze: field(
        patch(0, 7, 4, 18, 4),
        patch(0, 7, 12, 18, 12),
        patch(0, 9, 5, 9, 10),
        patch(0, 12, 6, 12, 11),
        patch(0, 15, 5, 15, 10),
        patch(0, 18, 6, 18, 11),
      ),
      solvers: [{ name: 'greedy', ties: 'low-h' }, ASTAR],
    },
  },
  {
    title: 'Breadth-first ignores mud',
    point:
      'It counts moves, so it wades straight through. Dijkstra counts cost, and takes the longer, cheaper way.',
    cast: 'BFS and Dijkstra',
    subject: 0,
    spec: {
      maze: field(patch(9, 10, 3, 14, 12)),
      solvers: [{ name: 'bfs' }, { name: 'dijkstra' }],
    },
  },
  {
    title: 'An overestimate trades cost for speed',
    point:
      'With its estimate tripled, A* expands far fewer cells, but no longer promises the best path.',
    cast: 'A* and weighted A*',
    subject: 1,
    spec: {
      maze: { generator: 'scatter', width: 37, height: 25, seed: '1', density: 0.25, terrain: 0.3 },
      solvers: [ASTAR, { ...ASTAR, weight: 3 }],
    },
  },
  {
    title: 'A wall follower circles an island',
    point:
      'A hand on the wall works only if that wall leads to the goal. Pledge counts its turns, and so knows when to let go.',
    cast: 'Wall follower and Pledge',
    subject: 0,
    spec: {
      maze: { ...field(patch(0, 8, 5, 14, 11)), start: [3, 8], goals: [[24, 15]] },
      solvers: [
        { name: 'wall-follower', hand: 'left' },
        { name: 'pledge', hand: 'left' },
      ],
    },
  },
];

/** @param {Spec} spec */
const fingerprint = ({ maze, solvers }) =>
  JSON.stringify([maze, ...solvers].map((part) => Object.entries(part).sort()));

/** A lesson is known by its spec, so its caption reaches followers and links too. @param {Spec} spec */
export const lessonOf = (spec) =>
  LESSONS.find((lesson) => fingerprint(lesson.spec) === fingerprint(spec));
