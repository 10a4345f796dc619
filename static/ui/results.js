// The table of results. A row fills in when its lane finishes, and the last to finish ranks them.

/** @import { App } from './app.js' */
/** @import { Hello } from '../model/types.js' */
import { duration, number, percent } from '../model/format.js';
import { excess, laneTitles, outcome, ranking } from '../model/lanes.js';
import { solveStart } from '../model/replica.js';
import { byId, element, onChange, setAttribute, svgElement } from './dom.js';

/** @param {Hello} hello @param {number} index @returns {string[]} */
function figures(hello, index) {
  const lane = hello.lanes[index];
  const over = lane.cost === null ? null : excess(hello, lane.cost);
  return [
    number(lane.cost),
    over === null
      ? outcome(lane.status, null)
      : over === 0
        ? 'best'
        : `${over > 0 ? '+' : ''}${percent(over)}`,
    number(lane.expanded),
    percent(lane.explored / hello.maze.open_cells),
    lane.check ? '–' : duration(lane.time_us),
    number(lane.peak_frontier),
  ];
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

/** @param {App} app */
export function mountResults(app) {
  /** By lane. @type {SVGElement[]} */
  let charts = [];
  const build = onChange((/** @type {Hello} */ hello, /** @type {string} */ finished) => {
    const titles = laneTitles(hello);
    const over = !finished.includes('0');
    charts = hello.lanes.map(() => /** @type {SVGElement} */ (svgElement('path', {})));
    const rows = (over ? ranking(hello.lanes) : [...hello.lanes.keys()]).map((index, place) => {
      const rank = element('span', { className: 'rank' }, over ? String(place + 1) : '');
      const cells = figures(hello, index).map((text) =>
        element('td', {}, finished[index] === '1' ? text : '–'),
      );
      if (cells[1].textContent === 'best') cells[1].dataset.tone = 'good';
      const box = { viewBox: '0 0 100 20', preserveAspectRatio: 'none', role: 'img' };
      const chart = svgElement(
        'svg',
        { ...box, 'aria-label': 'Frontier size over steps' },
        charts[index],
      );
      cells.splice(-1, 0, element('td', {}, chart));
      const name = element('th', { scope: 'row', title: titles[index] }, rank, titles[index]);
      return element('tr', {}, name, ...cells);
    });
    byId('ranking').replaceChildren(...rows);
  });

  return () => {
    const { scene } = app.session;
    if (!scene) return;
    const { hello, state } = scene;
    build(hello, state.lanes.map((lane) => Number(lane.status !== 'running')).join(''));
    charts.forEach((chart, index) =>
      setAttribute(chart, 'd', chartPath(hello, index, state.position)),
    );
  };
}
