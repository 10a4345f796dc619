/** @import { App } from '../app.js' */
/** @import { Scene } from '../../model/replica.js' */
/** @import { Hello, LaneResult } from '../../model/types.js' */
import { duration, number } from '../../model/format.js';
import { excess, hasGoneWrong, laneTitles, outcome } from '../../model/lanes.js';
import { solveStart } from '../../model/replica.js';
import { all, byId, element, onChange, setAttribute, setText } from '../dom.js';

/** A mouse is judged by its score. @param {LaneResult} result @param {{status: string, cost: number | null}} now */
const outcomeOf = ({ mouse }, { status, cost }) =>
  mouse && status === 'found' ? `Score ${number(mouse.score)}` : outcome(status, cost);

/** One lane's card: its title, its counters and its canvas. */
class Pane {
  title = element('button', { className: 'pane-title' });
  status = element('span', { className: 'pane-status' });
  expanded = element('b');
  frontierName = element('span');
  frontier = element('b');
  time = element('b');
  canvas = element('canvas', { role: 'img' });
  root = element(
    'div',
    { className: 'pane' },
    element(
      'header',
      {},
      this.title,
      this.status,
      element(
        'p',
        { className: 'pane-counters' },
        element('span', {}, element('span', {}, 'Expanded '), this.expanded),
        element('span', {}, this.frontierName, this.frontier),
        element('span', {}, element('span', {}, 'CPU '), this.time),
      ),
    ),
    element('div', { className: 'pane-view' }, this.canvas),
  );

  /** For the largest counts and the outcome, so that the header keeps still. */
  #makeRoom = onChange((/** @type {LaneResult} */ result) => {
    const { expanded, peak_frontier: peak } = result;
    this.status.dataset.final = `✓ ${outcomeOf(result, result)}`;
    this.expanded.style.minWidth = `${number(expanded).length}ch`;
    this.frontier.style.minWidth = `${number(peak).length}ch`;
  });

  /** @param {Scene} scene @param {number} index @param {string} title @param {boolean} chosen */
  render({ hello, state }, index, title, chosen) {
    const lane = state.lanes[index];
    const { time_us: time, check, mouse } = hello.lanes[index];
    const faulted = hasGoneWrong(hello.lanes[index], state.position);
    const best = lane.cost !== null && excess(hello, index) === 0;
    const mark = best ? '✓ ' : '';
    setText(this.title, title);
    setAttribute(this.title, 'aria-pressed', chosen);
    setAttribute(this.canvas, 'aria-label', `The maze, as ${title} sees it`);
    this.root.classList.toggle('chosen', chosen);
    setText(this.status, faulted ? 'Wrong' : mark + outcomeOf(hello.lanes[index], lane));
    setAttribute(this.status, 'data-tone', faulted ? 'bad' : best ? 'good' : '');
    setText(this.expanded, number(lane.expanded));
    setText(this.frontierName, mouse ? 'Score ' : 'Frontier ');
    setText(this.frontier, number(mouse ? lane.pose?.score : lane.frontier));
    this.#makeRoom(hello.lanes[index]);
    setText(
      this.time,
      state.position > solveStart(hello) && !check && !mouse ? duration(time) : '–',
    );
  }
}

/** @param {App} app */
export function mountPanes(app) {
  const { session, painter } = app;
  /** @type {Pane[]} */
  const panes = [];
  let resized = true;
  let resizes = 0;
  const sizes = new ResizeObserver(() => {
    resizes++;
    app.redraw();
  });

  /** A long title wraps, and then all headers grow, so that the mazes stay one size.
   * @type {(hello: Hello, resizes: number) => void} */
  const fitHeaders = onChange(() => {
    const headers = all('header', byId('panes'));
    for (const { style } of headers) style.minHeight = '';
    const tallest = Math.max(...headers.map((header) => header.offsetHeight));
    if (byId('workspace').dataset.dock !== 'below') {
      for (const { style } of headers) style.minHeight = `${tallest}px`;
    }
    resized = true;
  });

  /** @param {number} count */
  function setCount(count) {
    for (const pane of panes.splice(count)) {
      sizes.unobserve(pane.root);
      pane.root.remove();
    }
    for (let index = panes.length; index < count; index++) {
      const pane = new Pane();
      pane.title.onclick = () => {
        app.lane = index;
        app.redraw();
      };
      panes.push(pane);
      sizes.observe(pane.root);
      byId('panes').append(pane.root);
    }
    app.canvases = panes.map((pane) => pane.canvas);
    resized = true;
  }

  return () => {
    const { scene } = session;
    if (!scene) return;
    const { lanes } = scene.hello;
    if (panes.length !== lanes.length) {
      setCount(lanes.length);
      app.lane = lanes.length - 1;
    }
    const titles = laneTitles(scene.hello);
    panes.forEach((pane, index) => pane.render(scene, index, titles[index], index === app.lane));
    fitHeaders(scene.hello, resizes);
    if (resized) app.canvases.forEach(matchScreen);
    resized = false;
    if (!painter.paint(scene, app.canvases, app.session.takeMessageTime())) app.redraw();
    byId('stage').classList.toggle('zoomed', painter.camera.zoom > 1);
  };
}

/** Gives a canvas exactly one pixel for each of the screen's. @param {HTMLCanvasElement} canvas */
function matchScreen(canvas) {
  const box = /** @type {HTMLElement} */ (canvas.parentElement).getBoundingClientRect();
  for (const side of /** @type {const} */ (['width', 'height'])) {
    const length = Math.max(Math.floor(box[side]), 1);
    canvas[side] = Math.round(length * devicePixelRatio);
    canvas.style[side] = `${length}px`;
  }
}
