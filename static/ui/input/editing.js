// What the pointer and the keyboard share when they edit.

/** @import { App } from '../app.js' */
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
