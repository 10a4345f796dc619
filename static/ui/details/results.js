// The table of results. A row fills in when its lane finishes, and the last to finish ranks them.

/** @import { App } from '../app.js' */
/** @import { Scene } from '../../model/replica.js' */
/** @import { Hello } from '../../model/types.js' */
import { duration, number, percent } from '../../model/format.js';
import {
  contestOf,
  excess,
  isWrong,
  laneTitles,
  outcome,
  peakOf,
  rankings,
} from '../../model/lanes.js';
import { solveStart } from '../../model/replica.js';
import { byId, element, onChange, setAttribute, setText, svgElement } from '../dom.js';

/** @type {Record<string, string>} */
const TONES = { best: 'good', wrong: 'bad' };

/** The text of a lane's cells, around its chart. Only the counters are known before it finishes.
 * @param {Scene} scene @param {number} index */
function figures({ hello, state }, index) {
  const { status, cost, expanded } = state.lanes[index];
  const { explored, time_us: time, check, mouse } = hello.lanes[index];
  const running = status === 'running';
  const standing = cost === null ? outcome(status, null) || '–' : againstBest(hello, index);
  return [
    number(cost),
    !running && isWrong(hello.lanes[index]) ? 'wrong' : standing,
    number(expanded),
    running ? '–' : percent(explored / hello.maze.open_cells),
    running || check || mouse ? '–' : duration(time),
    number(peakOf(hello.lanes[index], state.lanes[index])),
  ];
}

/** A lane with a task of its own names that task. @param {Hello} hello @param {number} index */
function againstBest(hello, index) {
  const { mouse } = hello.lanes[index];
  if (mouse) return `score ${number(mouse.score)}`;
  const share = excess(hello, index);
  const contest = contestOf(hello, hello.lanes[index]);
  if (share === null || share <= 0) return contest || (share === 0 ? 'best' : '–');
  return [`+${percent(share)}`, contest].filter(Boolean).join(', ');
}

/** The frontier's size so far, on scales that all lanes share, in a 100 by 20 box.
 * @param {Hello} hello @param {number} index @param {number} position */
function chartPath(hello, index, position) {
  const start = solveStart(hello);
  const longest = Math.max(...hello.lanes.map((lane) => lane.search_end - start), 1);
  const tallest = Math.max(...hello.lanes.map((lane) => lane.peak_frontier), 1);
  const { frontier, search_end: end } = hello.lanes[index];
  const gap = (end - start) / Math.max(frontier.length - 1, 1);
  const points = frontier
    .filter((_, sample) => start + sample * gap <= position)
    .map((size, sample) => [
      ((100 * sample * gap) / longest).toFixed(1),
      (19.5 - (19 * size) / tallest).toFixed(1),
    ]);
  return points.length > 1 ? `M0,19.5L${points.join(' ')}V19.5` : '';
}

/** @param {string} title @param {string} rank */
function makeRow(title, rank) {
  const cells = Array.from({ length: 6 }, () => element('td'));
  const line = svgElement('path', {});
  const box = { viewBox: '0 0 100 20', preserveAspectRatio: 'none', role: 'img' };
  const chart = svgElement('svg', { ...box, 'aria-label': 'Frontier size over steps' }, line);
  const name = element(
    'th',
    { scope: 'row', title },
    element('span', { className: 'rank' }, rank),
    title,
  );
  const root = element(
    'tr',
    {},
    name,
    ...cells.slice(0, -1),
    element('td', {}, chart),
    ...cells.slice(-1),
  );
  return { root, cells, line };
}

/** @param {App} app */
export function mountResults(app) {
  /** By lane. @type {ReturnType<typeof makeRow>[]} */
  let rows = [];
  const build = onChange((/** @type {Hello} */ hello, /** @type {boolean} */ over) => {
    const contests = over ? rankings(hello) : [];
    const order = over ? contests.flat() : [...hello.lanes.keys()];
    rows = laneTitles(hello).map((title, lane) => {
      const rivals = contests.find((lanes) => lanes.includes(lane));
      const ranked = rivals && (rivals === contests[0] || rivals.length > 1);
      return makeRow(title, ranked ? String(rivals.indexOf(lane) + 1) : '');
    });
    byId('ranking').replaceChildren(...order.map((lane) => rows[lane].root));
  });

  return () => {
    const { scene } = app.session;
    if (!scene) return;
    const { hello, state } = scene;
    build(hello, state.position === hello.step_count);
    rows.forEach(({ cells, line }, lane) => {
      figures(scene, lane).forEach((text, column) => setText(cells[column], text));
      setAttribute(cells[1], 'data-tone', TONES[cells[1].textContent ?? ''] ?? '');
      setAttribute(line, 'd', chartPath(hello, lane, state.position));
    });
  };
}
