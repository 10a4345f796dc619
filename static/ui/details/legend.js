/** @import { App } from '../app.js' */
/** @import { Scene } from '../../model/replica.js' */
import { phaseOf } from '../../model/replica.js';
import { Item, Mark, Seen } from '../../model/state.js';
import { all, byId, element, onChange, show } from '../dom.js';

/** The legend looks at no more cells than this, spread evenly. */
const SAMPLE = 4096;
const SURVEY_GAP_MS = 400;
/** The keys for what only some lanes have, by the member of their result. */
const LANE_KEYS = /** @type {const} */ ([
  ['landmarks', 'landmark', 'Landmark'],
  ['stops', 'stop', 'Stop, in order'],
  ['mouse', 'mouse', 'Mouse'],
  ['mouse', 'believed', 'Wall it has set'],
  ['mouse', 'unknown', 'Wall it has not'],
  ['mouse', 'wrong', 'Wrong wall'],
]);

/** The keys for things that are not in every picture. @param {Scene} scene @param {Set<string>} keys */
function survey({ hello, state }, keys) {
  for (const [member, key] of keys.has('path') ? LANE_KEYS : []) {
    if (hello.lanes.some((lane) => lane[member])) keys.add(key);
  }
  const stride = Math.ceil(state.walls.length / SAMPLE);
  for (let cell = 0; cell < state.walls.length; cell += stride) {
    if (state.marks[cell] === Mark.active) keys.add('active');
    if (state.marks[cell] === Mark.candidate) keys.add('candidate');
    if (state.sets[cell] !== 0) keys.add('sets');
    if (state.terrain[cell] > 1) keys.add('mud');
    if (state.items[cell] & Item.room) keys.add('room');
    if (state.items[cell] & Item.loot) keys.add('loot');
    for (const { seen } of state.lanes) {
      if (seen[cell] === Seen.exploredBackward) keys.add('backward');
      if (seen[cell] === Seen.scanned) keys.add('scanned');
      if (seen[cell] === Seen.dropped) keys.add('dropped');
    }
  }
}

/** Lists only what this part of the run has shown. @param {App} app */
export function mountLegend(app) {
  for (const [, key, title] of LANE_KEYS) {
    byId('legend').appendChild(element('li', { hidden: true }, title)).dataset.key = key;
  }
  const items = all('li', byId('legend'));
  /** @type {Set<string>} */
  let keys = new Set();
  let surveyDue = 0;
  /** @type {(solving: boolean, trace: string) => void} */
  const restart = onChange((solving) => {
    keys = new Set(solving ? ['start', 'goal', 'frontier', 'explored', 'path'] : ['start', 'goal']);
    surveyDue = 0;
  });

  return () => {
    const { scene } = app.session;
    if (!scene) return;
    restart(phaseOf(scene) === 'solve', scene.hello.trace);
    if (!app.player.playing || performance.now() > surveyDue) {
      survey(scene, keys);
      surveyDue = performance.now() + SURVEY_GAP_MS;
    }
    for (const item of items) {
      const key = item.dataset.key ?? '';
      show(item, key === 'distance' ? app.painter.showsDistances : keys.has(key));
    }
  };
}
