// The card beside the inspected cell.

/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
/** @import { Scene } from '../../model/replica.js' */
import { counted, number, point } from '../../model/format.js';
import { BLOCKED, fromAmount, Item, NO_CELL, Path, Seen } from '../../model/state.js';
import { byId, element, onChange, setAttribute, show } from '../dom.js';

/** The canvas's place and the card's size. @typedef {{box: DOMRect, width: number, height: number}} Layout */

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

/** @param {App} app @param {Scene} scene @param {Point} at @returns {string[]} a heading, then names and values in turn */
function factsOf(app, scene, at) {
  const { state } = scene;
  const cell = state.cellAt(at);
  if (state.terrain[cell] === BLOCKED) return [`${point(at)} blocked`];
  const lane = state.lanes[app.lane];
  const [g, h] = [fromAmount(lane.g[cell]), fromAmount(lane.h[cell])];
  const { counts_moves: countsMoves, ignores_g: ignoresG } = scene.hello.lanes[app.lane];
  const parent = lane.parent[cell];
  const moves = app.painter.distances(scene)?.moves[cell] ?? -1;
  return [
    `${point(at)} ${lane.path[cell] === Path.not ? SEEN_WORDS[lane.seen[cell]] : 'on the path'}`,
    ...(g !== null ? [countsMoves ? 'g, moves so far' : 'g, cost so far', number(g)] : []),
    ...(h !== null ? ['h, estimate', number(h)] : []),
    ...(g !== null && h !== null && !ignoresG ? ['f = g + h', number(g + h)] : []),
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
    const { cursor } = app.painter;
    const shown = Boolean(
      scene && cursor && app.tool === 'inspect' && scene.state.contains(cursor),
    );
    show(card, shown);
    if (!scene || !cursor || !shown) return void (layout = null);
    setAttribute(facts, 'aria-live', app.pinned && !app.player.playing ? 'polite' : 'off');
    const lines = factsOf(app, scene, cursor).join('\n');
    const canvas = app.canvases[app.lane];
    fill(lines);
    show(byId('run-until'), app.pinned);
    forgetOnChange(lines, app.pinned, canvas, canvas.width, canvas.height);
    layout ??= {
      box: canvas.getBoundingClientRect(),
      width: card.offsetWidth,
      height: card.offsetHeight,
    };
    place(app, card, cursor, layout);
  };
}

/** Below and to the right of the cell, where there is room.
 * @param {App} app @param {HTMLElement} card @param {Point} at @param {Layout} layout */
function place({ canvases, lane, painter }, card, [x, y], { box, width, height }) {
  const frame = painter.camera.frame(canvases[lane]);
  const size = frame.size / devicePixelRatio;
  /** @type {(cell: number, length: number, room: number) => number} */
  const beside = (cell, length, room) => {
    const after = cell + size + GAP;
    const start = after + length + GAP > room ? cell - GAP - length : after;
    return Math.round(Math.max(Math.min(start, room - length - GAP), GAP));
  };
  const left = beside(box.left + frame.left / devicePixelRatio + x * size, width, innerWidth);
  const top = beside(box.top + frame.top / devicePixelRatio + y * size, height, innerHeight);
  card.style.translate = `${left}px ${top}px`;
}
