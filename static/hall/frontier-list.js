// The next few waiting cells, beside the pseudocode. Each is a link to its cell in the panes.

/** @import { App } from '../ui/app.js' */
/** @import { Order, Waiting } from './frontier.js' */
import { number, point } from '../model/format.js';
import { solveStart } from '../model/replica.js';
import { formula, sumOf } from '../model/values.js';
import { byId, element, onChange, setText, show } from '../ui/dom.js';
import { nextWaiting, orderOf } from './frontier.js';

const ROWS = 5;
/** Ranking a frontier reads every cell, so on a larger maze the list waits for a pause. */
const MOST_CELLS_WHILE_PLAYING = 4096;
const MOST_CELLS = 300 * 300;

/** @param {Order} order @param {number} weight */
const headingOf = (order, weight) =>
  ({ f: `least ${formula(weight)}`, g: 'least g', h: 'least h', queue: 'oldest', stack: 'newest' })[order];

/** @param {Order} order @param {Waiting} waiting */
function valueOf(order, { values }) {
  if (order === 'f') return sumOf(values);
  return order === 'h' ? `h ${number(values.h)}` : `g ${number(values.g)}`;
}

/** @param {App} app */
export function mountFrontier(app) {
  const heading = element('h3');
  const note = element('p', { className: 'muted' });
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const parts = [element('b'), element('span'), element('span')];
    /** @param {boolean} pinned */
    const inspect = (pinned) => {
      const state = app.session.scene?.state;
      if (state && listed[row] && (pinned || !app.pinned)) app.inspect(state.pointOf(listed[row].cell), pinned);
    };
    const button = element('button', { onclick: () => inspect(true), onpointerenter: () => inspect(false) }, ...parts);
    return { parts, button, item: element('li', {}, button) };
  });
  const list = element('ol', {}, ...rows.map(({ item }) => item));
  list.onpointerleave = () => app.pinned || app.inspect(null, false);
  const root = byId('frontier');
  root.append(heading, list, note);
  /** @type {Waiting[]} */
  let listed = [];

  /** @type {(scene: unknown, position: number, lane: number, rests: boolean, sketch: boolean) => void} */
  const fill = onChange((_scene, _position, lane, rests) => {
    const { scene } = app.session;
    const order = scene && orderOf(scene, lane);
    if (!scene || !order) return show(root, false);
    const { state, hello } = scene;
    const cells = state.terrain.length;
    listed = cells <= (rests ? MOST_CELLS : MOST_CELLS_WHILE_PLAYING) ? nextWaiting(scene, lane, ROWS) : [];
    const more = state.lanes[lane].frontier - listed.length;
    const searching = more + listed.length > 0 && state.position < hello.lanes[lane].search_end;
    show(root, state.position > solveStart(hello) && cells <= MOST_CELLS);
    setText(heading, `Next: ${headingOf(order, hello.lanes[lane].options?.weight ?? 1)}`);
    const absence = searching ? 'Pause to see them' : 'None: the search is over';
    setText(note, listed.length === 0 ? absence : more > 0 ? `and ${number(more)} more` : '');
    rows.forEach(({ parts, item }, row) => {
      const waiting = listed[row];
      show(item, Boolean(waiting));
      if (!waiting) return;
      setText(parts[0], waiting.byChance ? 'or' : String(row + 1));
      setText(parts[1], point(state.pointOf(waiting.cell)));
      setText(parts[2], valueOf(order, waiting));
      item.classList.toggle('backward', waiting.backward);
    });
  });

  return () => {
    const { scene } = app.session;
    if (!scene) return;
    fill(scene, scene.state.position, app.lane, !app.player.playing, scene.state.sketch);
    const at = app.painter.cursor && scene.state.cellAt(app.painter.cursor);
    rows.forEach(({ button }, row) => button.classList.toggle('inspected', listed[row]?.cell === at));
  };
}
