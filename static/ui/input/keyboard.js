// Every key, in two tables that also fill the `?` sheet.

/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
/** @import { Stroke } from '../../model/stroke.js' */
import { DIRECTIONS } from '../../model/shapes.js';
import { openDialog } from '../shell/dialogs.js';
import { byId, element } from '../dom.js';
import { chooseTool } from './editing.js';
import { beginStroke, commit } from './strokes.js';
import { runUntilCursor } from '../stage/inspector.js';

/** What to do, given which of its keys was pressed.
 * @typedef {{keys: string[], does: string, run: (app: App, which: number) => unknown}} Shortcut */

/** In the order of DIRECTIONS. */
const ARROWS = ['↑', '→', '↓', '←'];
/** @type {Record<string, string>} */
const KEY_NAMES = {
  ' ': 'Space',
  ArrowUp: '↑',
  ArrowRight: '→',
  ArrowDown: '↓',
  ArrowLeft: '←',
  Escape: 'Esc',
  '=': '+',
};
const TOOLS = ['inspect', 'wall', 'erase', 'terrain', 'goal'];

/** Editing keys go with the editing controls. To a presenter's fingers N means "next". @param {App} app */
const mayEdit = ({ editor, hall }) => editor.allowed && !hall?.presenting;

/** Presses one of these buttons, unless it belongs to the host. @param {string[]} ids @returns {Shortcut['run']} */
const press =
  (...ids) =>
  (app, which) => {
    const button = byId(ids[which]);
    if (mayEdit(app) || !button.closest('[data-owner]')) button.click();
  };

/** @type {Shortcut[]} */
const ANYWHERE = [
  { keys: ['Space'], does: 'Play or pause', run: press('play') },
  { keys: ['←', '→'], does: 'Step back, step forward', run: press('step-back', 'step-forward') },
  {
    keys: [',', '.'],
    does: 'The same, also inside the maze',
    run: press('step-back', 'step-forward'),
  },
  { keys: ['Home', 'End'], does: 'Go to the start, the end', run: press('to-start', 'to-end') },
  { keys: ['K'], does: 'Skip to the solve', run: press('to-solve') },
  {
    keys: ['[', ']'],
    does: 'Slower, faster',
    run: ({ player, session }, which) => player.setSpeed(session.clock.speed * (which ? 2 : 0.5)),
  },
  {
    keys: ['−', '+', '0'],
    does: 'Zoom out, zoom in, fit',
    run: press('zoom-out', 'zoom-in', 'zoom-fit'),
  },
  { keys: ARROWS.map((arrow) => `⇧${arrow}`), does: 'Pan by half a view', run: pan },
  {
    keys: [...'123456'],
    does: 'Explain that solver',
    run: (app, which) => which < app.canvases.length && (app.lane = which),
  },
  { keys: ['D'], does: 'Colour by distance', run: press('distances') },
  { keys: ['P'], does: 'Show or hide the panels', run: press('toggle-details') },
  { keys: ['N'], does: 'New maze', run: press('reseed') },
  {
    keys: [...'IWETA'],
    does: 'Inspect, wall, erase, terrain, goal',
    run: (app, which) => mayEdit(app) && chooseTool(app, TOOLS[which]),
  },
  { keys: ['Z', '⇧Z'], does: 'Undo, redo', run: press('undo', 'redo') },
  {
    keys: ['L'],
    does: 'Return to live',
    run: ({ player, session }) => session.role === 'follower' && player.follow(),
  },
  { keys: ['?'], does: 'This sheet', run: () => openDialog('help-dialog') },
  { keys: ['M'], does: 'Enter the maze', run: () => byId('stage').focus() },
  { keys: ['Esc'], does: 'Leave the maze', run: leaveMaze },
];

/** @type {Shortcut[]} */
const IN_THE_MAZE = [
  { keys: ARROWS, does: 'In the maze: move', run: moveCursor },
  {
    keys: ARROWS.map((arrow) => `Alt ${arrow}`),
    does: 'Move by half a view',
    run: leap,
  },
  { keys: ['Enter'], does: 'Run until this cell, or use the tool', run: useTool },
  {
    keys: ARROWS.map((arrow) => `⇧${arrow}`),
    does: 'Add or remove that wall',
    run: toggleWall,
  },
  {
    keys: ['S', 'G'],
    does: 'Put the start, the goal here',
    run: (app, which) =>
      editAtCursor(app, (stroke, at) => stroke.setEnd(which ? 'goal' : 'start', at)),
  },
];

/** @param {App} app */
function leaveMaze(app) {
  byId('stage').blur();
  app.tool = 'inspect';
  app.inspect(null, false);
}

/** @param {App} app @param {number} arrow */
function moveCursor(app, arrow) {
  const { scene } = app.session;
  if (!scene) return;
  const { lattice } = scene.state;
  const at = app.painter.cursor ?? scene.hello.maze.start;
  const next = lattice.beyond(at, lattice.sideTowards(at, DIRECTIONS[arrow]));
  if (!scene.state.contains(next)) return;
  app.painter.camera.reveal(app.canvases[app.lane], next);
  app.inspect(next, true);
}

/** @param {App} app @param {number} arrow */
function toggleWall(app, arrow) {
  const lattice = app.session.scene?.state.lattice;
  if (!lattice) return;
  editAtCursor(app, (stroke, at) =>
    stroke.toggleWall(at, lattice.sideTowards(at, DIRECTIONS[arrow])),
  );
}

/** @param {App} app @param {number} side */
function pan({ painter: { camera }, canvases, lane }, side) {
  const canvas = canvases[lane];
  const [dx, dy] = DIRECTIONS[side];
  if (canvas) camera.panBy(canvas, [(-dx * canvas.width) / 2, (-dy * canvas.height) / 2]);
}

/** @param {App} app @param {number} side */
function leap(app, side) {
  const { x0, x1, y0, y1 } = app.painter.camera.frame(app.canvases[app.lane]);
  const cells = Math.ceil((side % 2 ? x1 - x0 : y1 - y0) / 2);
  for (let moved = 0; moved < cells; moved++) moveCursor(app, side);
}

/** The cursor appears where the viewer is looking. @param {App} app */
function enterMaze(app) {
  const { scene } = app.session;
  if (!scene) return;
  const { x0, x1, y0, y1 } = app.painter.camera.frame(app.canvases[app.lane]);
  const { state, hello } = scene;
  const seen = [app.painter.cursor, hello.maze.start].find((at) => {
    const [x, y] = at ? state.lattice.centre(at) : [];
    return x !== undefined && y !== undefined && x >= x0 && x < x1 && y >= y0 && y < y1;
  });
  const middle = state.lattice.locate([(x0 + x1) / 2, (y0 + y1) / 2]);
  if (seen || state.contains(middle)) return app.inspect(seen ?? middle, true);
  app.painter.camera.reveal(app.canvases[app.lane], hello.maze.start);
  app.inspect(hello.maze.start, true);
}

/** @param {App} app */
function useTool(app) {
  if (app.tool === 'inspect') return runUntilCursor(app);
  editAtCursor(app, (stroke, at) => {
    if (app.tool === 'goal') stroke.toggleGoal(at);
    else stroke.setCost(at, { terrain: app.brush, wall: 0 }[app.tool] ?? 1);
  });
}

/** @param {App} app @param {(stroke: Stroke, at: Point) => void} edit */
function editAtCursor(app, edit) {
  const { cursor } = app.painter;
  const stroke = cursor && mayEdit(app) && beginStroke(app, 'keyboard', [0, 0]);
  if (!stroke) return;
  edit(stroke, cursor);
  commit(app, stroke);
}

/** @param {KeyboardEvent} event */
function nameOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase().replace('-', '−') : key);
  if (name === 'Y' && (ctrlKey || metaKey)) return '⇧Z';
  if (altKey && ARROWS.includes(name)) return `Alt ${name}`;
  return shiftKey && [...ARROWS, 'Z'].includes(name) ? `⇧${name}` : name;
}

/** The button that a dialog gave the focus back to. Space there plays. @type {EventTarget | null} */
let opener = null;

/** Whether the focused control has its own use for the key. @param {KeyboardEvent} event @param {string} name */
function belongsToControl({ target, ctrlKey, metaKey, altKey }, name) {
  if (document.querySelector('dialog[open]') || !(target instanceof Element)) return true;
  if (target.matches('input:not([type=range]), select, textarea')) return true;
  // Some keyboards type brackets with AltGr or Option.
  if (altKey) return metaKey || !/^[[\]]$|^Alt /.test(name);
  if (ctrlKey || metaKey) return !name.endsWith('Z');
  if (target.matches('button, a')) return name === 'Space' && target !== opener;
  return target.matches('input, #details *') && [...ARROWS, 'Home', 'End'].includes(name);
}

/** Space presses a control again only if the keyboard chose that control. */
function keepSpaceForPlaying() {
  /** @param {EventTarget | null} node */
  const onPage = (node) => node instanceof Element && !node.closest('dialog');
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true), true);
  addEventListener('keydown', () => (byPointer = false), true);
  /** @type {(event: Event, selector: string) => void} */
  const letGo = ({ target }, selector) => {
    if (!byPointer || !onPage(target)) return;
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(selector))?.blur();
  };
  addEventListener('click', (event) => letGo(event, 'button'));
  addEventListener('change', (event) => letGo(event, 'select'));
  addEventListener('focusin', ({ target, relatedTarget }) => {
    if (onPage(target)) opener = target === opener ? opener : null;
    else if (onPage(relatedTarget)) opener = relatedTarget;
  });
}

/** @param {App} app */
export function mountKeyboard(app) {
  const stage = byId('stage');
  stage.addEventListener('focus', () => enterMaze(app));
  keepSpaceForPlaying();
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented) return;
    const name = nameOf(event);
    const shortcuts = event.target === stage ? [...IN_THE_MAZE, ...ANYWHERE] : ANYWHERE;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(name));
    if (!shortcut || belongsToControl(event, name)) return;
    event.preventDefault();
    shortcut.run(app, shortcut.keys.indexOf(name));
    app.redraw();
  });
  byId('keys').append(
    ...[...ANYWHERE, ...IN_THE_MAZE].map(({ keys, does }) =>
      element(
        'div',
        {},
        element('dt', {}, ...keys.map((key) => element('kbd', {}, key))),
        element('dd', {}, does),
      ),
    ),
  );
}
