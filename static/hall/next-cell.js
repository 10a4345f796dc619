// "Which cell comes next?", and its results.

/** @import { Scene } from '../model/replica.js' */
/** @import { Point } from '../model/types.js' */
/** @import { Part, Screen } from './screen.js' */
import { number } from '../model/format.js';
import { laneTitles } from '../model/lanes.js';
import { isFrontier, NO_CELL } from '../model/state.js';
import { valuesOf } from '../model/values.js';
import { element, setAttribute } from '../ui/dom.js';
import { Board } from './board.js';
import { orderOf } from './frontier.js';
import { centreOf, exitsOf } from './ground.js';
import { drawBadge, drawHeat, drawRing, drawText, drawTile } from './marks.js';
import { outcome, progress } from './screen.js';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';
/** In CSS pixels: a cell that a thumb can hit, how far it may miss, and how far a tap may slide. */
const THUMB = 26;
const MISS = 22;
const SLIDE = 8;
/** In CSS pixels. A letter that would be smaller spills over its cell, since the list names it. */
const LETTER_RADIUS = 6.5;
const ZOOMS_FROM_CELLS = 200;

/** In the order of the maze's rows, which gives nothing away. @param {Scene} scene @param {number} index */
function candidatesOf(scene, index) {
  const { seen, head } = scene.state.lanes[index];
  const waiting = [...seen.keys()].filter((cell) => isFrontier(seen[cell]));
  if (waiting.length > 0) return waiting;
  return head === NO_CELL ? [scene.state.cellAt(scene.hello.maze.start)] : exitsOf(scene, head).map(({ cell }) => cell);
}

/** The numbers that the solver goes by. @param {Scene} scene @param {number} index @param {number} cell */
function clueOf(scene, index, cell) {
  const { g, h } = valuesOf(scene, index)(cell);
  const order = orderOf(scene, index);
  const showsG = g !== null && order !== 'h' && order !== 'stack';
  const showsH = h !== null && order !== 'g';
  return [showsG && `g\u00a0${number(g)}`, showsH && `h\u00a0${number(h)}`].filter(Boolean).join(', ');
}

/** Shows as much round these cells as leaves them large enough to read and to tap.
 * @param {Board} board @param {Scene} scene @param {number[]} cells */
function frame(board, { state }, cells) {
  const spans = [0, 1].map((axis) => {
    const places = cells.map((cell) => centreOf(state, cell)[axis]).sort((a, b) => a - b);
    return [places[0], places[places.length - 1]];
  });
  const room = [board.canvas.clientWidth, board.canvas.clientHeight];
  const fitting = Math.min(...spans.map(([from, to], axis) => room[axis] / (to - from + 3)));
  board.painter.camera.zoom = 1;
  if (board.cellSize >= THUMB) return;
  board.closeIn(Math.min(fitting, 1.5 * THUMB), /** @type {Point} */ (spans.map(([from, to]) => (from + to) / 2)));
}

/** Calls `tap` for a press that stays put. One that moves pans.
 * @param {Board} board @param {(place: Point) => void} tap @param {() => void} redraw */
function listen(board, tap, redraw) {
  const { canvas, painter } = board;
  /** @type {{last: PointerEvent, travel: number} | null} */
  let press = null;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    press = { last: event, travel: 0 };
  };
  canvas.onpointermove = (event) => {
    if (press?.last.pointerId !== event.pointerId) return;
    const [dx, dy] = [event.clientX - press.last.clientX, event.clientY - press.last.clientY];
    press = { last: event, travel: press.travel + Math.hypot(dx, dy) };
    painter.camera.panBy(canvas, [dx * devicePixelRatio, dy * devicePixelRatio]);
    redraw();
  };
  canvas.onpointerup = (event) => {
    if (press && press.travel < SLIDE) tap(board.placeOf(event));
    press = null;
  };
}

/** @param {Part} part @param {Scene} scene @returns {Screen} */
export function nextCellScreen(part, scene) {
  const { app, round, entrant } = part;
  const { lane = 0, solution, tally = [] } = round;
  const { state } = scene;
  const name = laneTitles(scene.hello)[lane];
  const board = new Board(app, `The maze, as ${name} sees it`, lane);
  const candidates = candidatesOf(scene, lane);
  const lettered = candidates.length <= LETTERS.length ? candidates : [];
  const zoom = [['Zoom out', '−', 1 / 1.5], ['Zoom in', '+', 1.5]].map(([ariaLabel, sign, factor]) =>
    element('button', { className: 'icon outlined', ariaLabel, onclick: () => (board.painter.camera.zoomBy(board.canvas, Number(factor)), app.redraw()) }, String(sign)));
  if (state.terrain.length > ZOOMS_FROM_CELLS) board.root.append(element('div', { className: 'board-zoom' }, ...zoom));

  /** @param {number} cell */
  function choose(cell) {
    if (round.open) entrant?.answer({ at: state.pointOf(cell) });
    app.redraw();
  }
  /** @param {Point} place */
  function tap(place) {
    /** @param {number} cell */
    const gap = (cell) => Math.hypot(...centreOf(state, cell).map((value, axis) => value - place[axis]));
    const nearest = candidates.reduce((best, cell) => (gap(cell) < gap(best) ? cell : best), candidates[0]);
    const under = state.lattice.locate(place);
    if (gap(nearest) * board.cellSize < MISS) choose(nearest);
    else if (state.contains(under)) choose(state.cellAt(under));
  }
  listen(board, tap, () => app.redraw());

  /** @param {Point | undefined} at */
  const isRight = (at) => Boolean(solution?.cells.some((cell) => String(cell) === String(at)));
  const chips = lettered.map((cell, index) => {
    const at = state.pointOf(cell);
    const votes = tally.find((row) => String(row.at) === String(at))?.count ?? 0;
    const texts = [element('b', {}, LETTERS[index]), ' ', clueOf(scene, lane, cell)];
    if (solution) texts.push(element('small', {}, `${isRight(at) ? '✓ ' : ''}${number(votes)}`));
    const live = round.open && entrant;
    return element(live ? 'button' : 'span', { className: `chip ${isRight(at) ? 'good' : ''}`, onclick: () => choose(cell) }, ...texts);
  });
  const list = element('div', { className: 'chips' }, ...chips);
  const status = progress(part, chips.length > 0 ? 'Tap the cell, or its letter.' : 'Tap the cell.');
  let framedFor = '';

  return {
    title: `Which cell does ${name} expand next?`,
    boards: [board.root],
    words: solution ? outcome(part, ({ at }) => isRight(at), element('p', { className: 'why' }, solution.why), list) : [status.root, list],
    render(current) {
      const own = solution ? entrant?.play.accepted : entrant?.play.answer;
      const ownCell = own && 'at' in own ? own.at : undefined;
      status.render();
      if (round.open && entrant) chips.forEach((chip, index) => setAttribute(chip, 'aria-pressed', String(ownCell) === String(state.pointOf(lettered[index]))));
      const aim = () => {
        const size = `${board.canvas.width} ${board.canvas.height}`;
        if (size !== framedFor) frame(board, current, candidates);
        framedFor = size;
      };
      board.draw(current, (pen, palette) => {
        const { css } = palette;
        const places = lettered.map((cell) => state.pointOf(cell));
        for (const at of places) drawTile(pen, at, solution ? css.floor : css.frontier, pen.atLeast(0.46, LETTER_RADIUS));
        drawHeat(pen, tally, css.path);
        places.forEach((at, index) => drawText(pen, palette, at, LETTERS[index], solution ? css.number : css.floor, pen.atLeast(0.44, LETTER_RADIUS)));
        for (const { at, count } of tally) if (!lettered.includes(state.cellAt(at))) drawBadge(pen, palette, at, String(count), css.path, pen.atLeast(0.3, 7));
        for (const at of solution?.cells ?? []) drawRing(pen, at, css.frontier, 0.56);
        if (ownCell) drawRing(pen, ownCell, css.cursor, isRight(ownCell) ? 0.72 : 0.56);
      }, aim);
    },
  };
}
