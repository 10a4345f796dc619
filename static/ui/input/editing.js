// What the pointer and the keyboard share when they edit.

/** @import { App } from '../app.js' */
/** @import { Stroke } from '../../model/stroke.js' */
import { solveStart } from '../../model/replica.js';

/** Edits apply to the finished maze, so that is what a tool must show. @param {App} app @param {string} tool */
export function chooseTool(app, tool) {
  const { scene } = app.session;
  if (!app.editor.allowed || !scene) return;
  app.tool = tool;
  if (tool !== 'inspect' && scene.state.position < solveStart(scene.hello)) {
    app.player.seek(scene.hello.step_count);
  }
  app.redraw();
}

/** Sends a stroke's changes, and keeps them on show until the answer replaces them.
 * @param {App} app @param {Stroke} stroke */
export async function commit(app, stroke) {
  const { editor, painter, session } = app;
  painter.draft = stroke;
  const { start, goals = [] } = stroke.ends;
  const ends = goals.map((goal, index) => `${index ? 'addgoal' : 'goal'}:${goal}`);
  const edits = [...stroke.edits.keys(), ...(start ? [`start:${start}`] : []), ...ends];
  if (edits.length > 0) await editor.edit(edits);
  await session.settled();
  if (painter.draft === stroke) painter.draft = null;
  app.redraw();
}
