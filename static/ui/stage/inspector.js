// The card beside the inspected cell.

/** @import { App } from '../app.js' */
/** @import { Frame } from '../../draw/camera.js' */
/** @import { Point } from '../../model/types.js' */
/** @import { Scene } from '../../model/replica.js' */
import { counted, number, point } from '../../model/format.js';
import { samePoint } from '../../model/lattice.js';
import { believedSides, sideName, wrongSides } from '../../model/mouse.js';
import { BLOCKED, Item, NO_CELL, Path, Seen } from '../../model/state.js';
import { formula, plainH, totalOf, valuesOf } from '../../model/values.js';
import { byId, element, onChange, setAttribute, show } from '../dom.js';

/** The canvas's place, and the card's room and size.
 * @typedef {{box: DOMRect, room: {top: number, bottom: number}, width: number, height: number}} Layout */

const GAP = 10;
const SEEN_WORDS = {
  [Seen.not]: 'not seen yet',
  [Seen.numbered]: 'estimated',
  [Seen.scanned]: 'scanned',
  [Seen.frontier]: 'on the frontier',
  [Seen.frontierBackward]: 'on the frontier',
  [Seen.explored]: 'explored',
  [Seen.exploredBackward]: 'explored',
  [Seen.dropped]: 'ruled out',
};

/** Goes to where the chosen lane expands the inspected cell. @param {App} app */
export async function runUntilCursor({ painter: { cursor }, session, player, lane }) {
  if (!cursor) return;
  const position = (await session.find(cursor))[lane];
  if (position === null)
    session.report(`${session.scene?.hello.lanes[lane].title} never expands ${point(cursor)}.`);
  else player.seek(position);
}

/** A pointer that only passes over a pane reads that pane, and leaves the choice of lane alone.
 * @param {App} app */
const inspectedLane = ({ pinned, lane, painter, canvases }) =>
  pinned ? lane : Math.min(painter.cursorLane ?? lane, canvases.length - 1);

/** @param {Scene} scene @param {number} index @param {number} cell */
function numbersOf(scene, index, cell) {
  if (scene.state.sketch) return ['Values', 'loading…'];
  const { counts_moves: countsMoves, ignores_g: ignoresG } = scene.hello.lanes[index];
  const values = valuesOf(scene, index)(cell);
  const { g, h, weight, exact } = values;
  const total = `${exact ? '' : '≈ '}${totalOf(values)}`;
  return [
    ...(g !== null ? [countsMoves ? 'g, moves so far' : 'g, cost so far', number(g)] : []),
    ...(h !== null ? ['h, estimate', number(plainH(values))] : []),
    ...(h !== null && weight !== 1 ? [`${number(weight)} × h, weighted`, number(h)] : []),
    ...(g !== null && h !== null && !ignoresG ? [`f = ${formula(weight)}`, total] : []),
  ];
}

/** What sets a cell apart in one lane. @param {Scene} scene @param {number} index @param {Point} at */
function remarksOn({ hello, state }, index, at) {
  const { stops = [], landmarks = [], waypoints = [] } = hello.lanes[index];
  const [lane, cell] = [state.lanes[index], state.cellAt(at)];
  /** @param {Point[]} cells */
  const placeIn = (cells) => {
    const place = cells.findIndex((other) => samePoint(other, at));
    return place < 0 ? '' : `${place + 1} of ${cells.length}`;
  };
  const remarks = [
    ['Landmark', placeIn(landmarks)],
    ['Stop', lane.status === 'found' ? placeIn(stops) : ''],
    ['Waypoint', lane.status === 'found' ? placeIn(waypoints) : ''],
    ['Its text', lane.notes.get(cell)?.text ?? ''],
    ['Its walls', believedSides(lane, cell).map(sideName).join(', ')],
    ['Not there', wrongSides(state, lane, cell).map(sideName).join(', ')],
  ];
  return remarks.filter(([, value]) => value).flat();
}

/** @param {App} app @param {Scene} scene @param {Point} at @returns {string[]} a heading, then names and values in turn */
function factsOf(app, scene, at) {
  const { state } = scene;
  const cell = state.cellAt(at);
  if (state.terrain[cell] === BLOCKED) return [`${point(at)} blocked`];
  const index = inspectedLane(app);
  const lane = state.lanes[index];
  const parent = lane.parent[cell];
  const moves = app.painter.distances(scene)?.moves[cell] ?? -1;
  return [
    `${point(at)} ${lane.path[cell] === Path.not ? SEEN_WORDS[lane.seen[cell]] : 'on the path'}`,
    ...numbersOf(scene, index, cell),
    ...remarksOn(scene, index, at),
    ...(parent !== NO_CELL ? ['Parent', point(state.pointOf(parent))] : []),
    ...(state.terrain[cell] > 1 ? ['Cost to enter', number(state.terrain[cell])] : []),
    ...(moves >= 0 ? ['From the start', counted(moves, 'move')] : []),
    ...(state.items[cell] & Item.loot ? ['Holds', 'loot'] : []),
  ];
}

/** @param {App} app */
export function mountInspector(app) {
  const card = byId('inspector');
  const facts = byId('inspector-facts');
  byId('run-until').onclick = () => runUntilCursor(app);
  /** Reading these forces a layout, so they are kept while nothing has moved. @type {Layout | null} */
  let layout = null;
  byId('main').addEventListener('scroll', () => {
    layout = null;
    app.redraw();
  });
  /** @type {(...inputs: unknown[]) => void} */
  const forgetOnChange = onChange(() => (layout = null));
  const fill = onChange((/** @type {string} */ lines) => {
    const [heading, ...terms] = lines.split('\n');
    const list = terms.map((text, index) => element(index % 2 ? 'dd' : 'dt', {}, text));
    facts.replaceChildren(element('strong', {}, heading), element('dl', {}, ...list));
  });

  return () => {
    const { scene } = app.session;
    // A new maze may lack the pinned cell.
    if (app.painter.cursor && scene?.state.contains(app.painter.cursor) === false)
      app.inspect(null, false);
    const { cursor } = app.painter;
    const shown = Boolean(scene && cursor && app.tool === 'inspect');
    show(card, shown);
    if (!scene || !cursor || !shown) return void (layout = null);
    setAttribute(facts, 'aria-live', app.pinned && !app.player.playing ? 'polite' : 'off');
    const lines = factsOf(app, scene, cursor).join('\n');
    const canvas = app.canvases[inspectedLane(app)];
    fill(lines);
    show(byId('run-until'), app.pinned);
    forgetOnChange(lines, app.pinned, canvas, canvas.width, canvas.height);
    layout ??= {
      box: canvas.getBoundingClientRect(),
      room: roomForCard(),
      width: card.offsetWidth,
      height: card.offsetHeight,
    };
    place(card, app.painter.camera.frame(canvas), scene.state.lattice.centre(cursor), layout);
  };
}

/** Between the controls above and the transport below, so that the card covers neither. */
function roomForCard() {
  const main = byId('main').getBoundingClientRect();
  return {
    top: Math.max(main.top, byId('stage').getBoundingClientRect().top),
    bottom: main.bottom,
  };
}

/** Below and to the right of the cell, where there is room.
 * @param {HTMLElement} card @param {Frame} frame @param {Point} centre @param {Layout} layout */
function place(card, frame, [x, y], { box, room, width, height }) {
  const size = frame.size / devicePixelRatio;
  /** @type {(cell: number, length: number, from: number, to: number) => number} */
  const beside = (cell, length, from, to) => {
    const after = cell + size + GAP;
    const start = after + length > to ? cell - GAP - length : after;
    return Math.round(Math.max(Math.min(start, to - length), from));
  };
  const left = box.left + frame.left / devicePixelRatio + (x - 0.5) * size;
  const top = box.top + frame.top / devicePixelRatio + (y - 0.5) * size;
  card.style.translate = `${beside(left, width, GAP, innerWidth - GAP)}px ${beside(top, height, room.top, room.bottom)}px`;
  // Its cell has been scrolled away.
  card.style.visibility = box.bottom < room.top ? 'hidden' : '';
}
