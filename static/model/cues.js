// Which lines of pseudocode a step lights. In an algorithm's C file each line ends in its cues:
//
//     carve down from each set @carve south
//     search what is left @reach | expand !drop
//
// A line lights when all the words of one alternative hold. A word is the op of one of the step's
// events, `first` for an algorithm's first step, a kind of deed (see deeds.js), or one made below.

/** @import { Scene } from './replica.js' */
/** @import { Algorithm, Point, TraceEvent } from './types.js' */
import { deedsOf } from './deeds.js';
import { samePoint } from './lattice.js';
import { phaseOf, solveStart } from './replica.js';

const COMPASS = ['north', 'east', 'south', 'west'];

/** @param {Algorithm} algorithm @param {Scene} scene @param {number} index the lane */
export function litLines({ pseudocode_cues: lines }, scene, index) {
  const phase = phaseOf(scene);
  const words = phase === 'solve' ? searchCues(scene, index) : buildingCues(scene);
  const cues = new Set(
    (phase === 'solve' && !scene.state.sketch) || phase === 'generate' ? words : [],
  );
  /** @param {string} word */
  const holds = (word) => (word[0] === '!' ? !cues.has(word.slice(1)) : cues.has(word));
  return lines.map((line) => line.split(' | ').some((words) => words.split(' ').every(holds)));
}

/** @param {Scene} scene @param {number} index */
function searchCues(scene, index) {
  const { maze, lanes } = scene.hello;
  // Running out of budget is no line of any algorithm.
  const spent = /budget/.test(lanes[index].reason ?? '');
  return [
    scene.state.position === solveStart(scene.hello) + 1 && 'first',
    ...deedsOf(scene, index).flatMap(({ op, kind, at, status }) => [
      op,
      kind,
      op === 'done' && !spent && status,
      op === 'expand' && maze.goals.some((goal) => samePoint(goal, at)) && 'goal',
    ]),
  ];
}

/** @param {Scene} scene */
function buildingCues({ state }) {
  return [
    state.position === 1 && 'first',
    state.focus && 'focused',
    ...state.lastStep.flatMap((event) => [
      event.op,
      event.mark,
      event.at?.[1] === state.height - 1 && 'last_row',
      event.op === 'terrain' && (event.cost === 0 ? 'block' : 'open'),
      event.op === 'carve' && COMPASS[state.lattice.sideTo(event.at, event.to)],
      event.op === 'carve' && state.focus && tilingCue(event, state.focus),
    ]),
  ];
}

/** A maze that doubles has its focus on a copy, and then on all four tiles.
 * @param {TraceEvent} carve @param {[Point, Point]} focus */
function tilingCue({ at, to }, [corner, [right, bottom]]) {
  if (!samePoint(corner, [0, 0])) return 'copy';
  const tile = 2 ** Math.floor(Math.log2(Math.max(right, bottom)));
  return (at[0] < tile !== to[0] < tile || at[1] < tile !== to[1] < tile) && 'seam';
}
