/** @import { App } from '../app.js' */
import { all, byId, setAttribute, show } from '../dom.js';
import { chooseTool } from '../input/editing.js';

const ZOOM_STEP = 1.5;

/** @param {App} app */
export function mountToolbar(app) {
  const { editor, painter } = app;
  const tools = all('button', byId('tools'));
  const brush = byId('brush', HTMLSelectElement);
  for (const button of tools) button.onclick = () => chooseTool(app, button.dataset.tool ?? '');
  brush.onchange = () => (app.brush = Number(brush.value));

  /** One for about every so many cells. @param {number} cells @param {number} most */
  const onePer = (cells, most) =>
    Math.min(Math.ceil((app.session.scene?.hello.maze.open_cells ?? 1) / cells), most);
  /** As many as fit, up to that many. @param {string} feature @param {number} most */
  const add = (feature, most) =>
    editor.edit([`${feature}:1-${most}`], {
      excuse: (reason, code) =>
        code === 'no_space' ? `This maze has no space for more ${feature}.` : reason,
    });
  const actions = {
    undo: () => editor.undo(),
    redo: () => editor.redo(),
    'add-rooms': () => add('rooms', onePer(300, 50)),
    'add-loot': () => add('loot', onePer(80, 200)),
    'add-loops': () =>
      editor.edit(['loops:0.25'], { idle: 'This maze has no dead end left to open.' }),
    'zoom-in': () => app.zoom(ZOOM_STEP),
    'zoom-out': () => app.zoom(1 / ZOOM_STEP),
    'zoom-fit': () => app.zoom(0),
    distances: () => (painter.showsDistances = !painter.showsDistances),
    'toggle-details': () => (app.showsDetails = !app.showsDetails),
  };
  for (const [id, act] of Object.entries(actions)) {
    byId(id).onclick = () => {
      act();
      app.redraw();
    };
  }

  return () => {
    if (!editor.allowed) app.tool = 'inspect';
    for (const button of tools)
      setAttribute(button, 'aria-pressed', button.dataset.tool === app.tool);
    setAttribute(byId('stage'), 'data-tool', app.tool);
    show(brush, app.tool === 'terrain');
    byId('undo').toggleAttribute('disabled', !editor.canUndo);
    byId('redo').toggleAttribute('disabled', !editor.canRedo);
    setAttribute(byId('distances'), 'aria-pressed', painter.showsDistances);
    setAttribute(byId('toggle-details'), 'aria-pressed', app.showsDetails);
  };
}
