// The sentence about the current step, beside the pseudocode with its lines lit.

/** @import { App } from '../app.js' */
/** @import { Algorithm, LaneResult } from '../../model/types.js' */
import { litLines } from '../../model/cues.js';
import { laneTitles, solverOf } from '../../model/lanes.js';
import { mouseFigures } from '../../model/mouse.js';
import { describeBuilding, describeSearch } from '../../model/narration.js';
import { phaseOf } from '../../model/replica.js';
import { formula } from '../../model/values.js';
import { byId, element, onChange, setAttribute, setText } from '../dom.js';

/** @type {Record<string, string>} */
const PHASE_TITLES = {
  generate: 'Building the maze',
  loops: 'Opening loops',
  rooms: 'Adding rooms',
  terrain: 'Laying terrain',
  loot: 'Placing loot',
  edits: 'Applying edits',
};

/** @param {App} app */
export function mountReasons(app) {
  const code = byId('pseudocode');
  /** @type {(algorithm: Algorithm | undefined, result: LaneResult | undefined) => void} */
  const showCode = onChange((algorithm, result) => {
    const rule = formula(result?.options?.weight ?? 1);
    const lines = result?.mouse ? mouseFigures(result.mouse) : (algorithm?.pseudocode ?? []);
    setText(byId('summary'), algorithm?.summary ?? '');
    code.replaceChildren(...lines.map((line) => codeLine(line.replace('g + h', rule))));
  });

  /** A long listing scrolls to its last lit line, and moves nothing else on the page. */
  const reveal = onChange((/** @type {Element | undefined} */ line) => {
    if (line instanceof HTMLElement)
      code.scrollTop = line.offsetTop + line.offsetHeight - code.clientHeight;
  });

  return () => {
    const { scene } = app.session;
    if (!scene) return;
    const { hello, state } = scene;
    const phase = phaseOf(scene);
    const solving = phase === 'solve';
    const generator = app.catalogue?.generators.find(
      ({ name }) => name === hello.spec.maze.generator,
    );
    const algorithm = solving ? solverOf(app.catalogue, hello, app.lane) : generator;
    const building = (phase === 'generate' && generator?.title) || PHASE_TITLES[phase];
    setText(byId('reasons-title'), solving ? laneTitles(hello)[app.lane] : (building ?? phase));
    setAttribute(byId('sentence'), 'aria-live', app.player.playing ? 'off' : 'polite');
    setText(
      byId('sentence'),
      solving ? describeSearch(scene, app.lane) : describeBuilding(state.lastStep),
    );

    showCode(algorithm, solving ? hello.lanes[app.lane] : undefined);
    if (!algorithm) return;
    const lit = litLines(algorithm, scene, app.lane);
    lit.forEach((on, line) => code.children[line].classList.toggle('current', on));
    if (!app.player.playing) reveal(code.children[lit.lastIndexOf(true)]);
  };
}

/** @param {string} text */
function codeLine(text) {
  const line = element('li', {}, text.trimStart());
  line.style.setProperty('--indent', String(text.length - text.trimStart().length));
  return line;
}
