// Every key, in two tables that also fill the `?` sheet.

/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
import { DIRECTIONS } from '../../model/state.js';
import { Stroke } from '../../model/stroke.js';
import { openDialog } from '../shell/dialogs.js';
import { byId, element } from '../dom.js';
import { chooseTool, commit } from './editing.js';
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

/** Presses one of these buttons, unless it belongs to the host. @param {string[]} ids @returns {Shortcut['run']} */
const press =
  (...ids) =>
  (app, which) => {
    const button = byId(ids[which]);
    if (app.editor.allowed || !button.closest('[data-owner]')) button.click();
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
    run: (app, which) => chooseTool(app, TOOLS[which]),
  },
  { keys: ['Z'], does: 'Undo', run: press('undo') },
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
  { keys: ['Enter'], does: 'Run until this cell, or use the tool', run: useTool },
  {
    keys: ARROWS.map((arrow) => `⇧${arrow}`),
    does: 'Add or remove that wall',
    run: (app, side) =>
      editAtCursor(app, (stroke, at) => {
        stroke.setWall(at, side, true);
        stroke.setWall(at, side, false);
      }),
  },
  {
    keys: ['S', 'G'],
    does: 'Put the start, the goal here',
    run: (app, which) =>
      editAtCursor(app, (stroke, at) => (stroke.ends = which ? { goals: [at] } : { start: at })),
  },
];

/** @param {App} app */
function leaveMaze(app) {
  byId('stage').blur();
  app.tool = 'inspect';
  app.inspect(null, false);
}

/** @param {App} app @param {number} side */
function moveCursor(app, side) {
  const { scene } = app.session;
  if (!scene) return;
  const [x, y] = app.painter.cursor ?? scene.hello.maze.start;
  /** @type {Point} */
  const next = [x + DIRECTIONS[side][0], y + DIRECTIONS[side][1]];
  if (!scene.state.contains(next)) return;
  app.painter.camera.reveal(app.canvases[app.lane], next);
  app.inspect(next, true);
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
  const { scene } = app.session;
  const { cursor } = app.painter;
  if (!scene || !cursor || !app.editor.allowed) return;
  const stroke = new Stroke(scene, 'keyboard', app.brush, cursor);
  edit(stroke, cursor);
  commit(app, stroke);
}

/** @param {KeyboardEvent} event */
function nameOf({ key, shiftKey }) {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase().replace('-', '−') : key);
  return shiftKey && ARROWS.includes(name) ? `⇧${name}` : name;
}

/** Whether the focused control has its own use for the key. @param {KeyboardEvent} event @param {string} name */
function belongsToControl({ target, ctrlKey, metaKey, altKey }, name) {
  if (document.querySelector('dialog[open]') || !(target instanceof Element)) return true;
  if (target.matches('input:not([type=range]), select, textarea')) return true;
  // Some keyboards type brackets with AltGr or Option.
  if (ctrlKey || metaKey || altKey)
    return !(altKey ? '[]' : 'Z').includes(name) || (metaKey && altKey);
  if (target.matches('button, a')) return name === 'Space';
  return target.matches('input, #details *') && [...ARROWS, 'Home', 'End'].includes(name);
}

/** @param {App} app */
export function mountKeyboard(app) {
  const stage = byId('stage');
  stage.addEventListener('focus', () => {
    app.inspect(app.painter.cursor ?? app.session.scene?.hello.maze.start ?? null, true);
  });
  // After a click, Space should play or pause and not press the same button again.
  addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && target instanceof Element && !target.closest('dialog'))
      target.closest('button')?.blur();
  });
  addEventListener('keydown', (event) => {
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
