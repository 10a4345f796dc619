/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
import { Stroke } from '../../model/stroke.js';

/** Null if this viewer may not edit. @param {App} app @param {string} tool @param {Point} place */
export function beginStroke({ session, editor, painter, brush }, tool, place) {
  if (!session.scene || !editor.allowed) return null;
  return new Stroke(session.scene, tool, brush, place, painter.drafts, session.status === 'live');
}

/** Sends a stroke's changes, and keeps them on show until the answer replaces them.
 * @param {App} app @param {Stroke} stroke */
export async function commit(app, stroke) {
  const { editor, painter, session } = app;
  painter.drafts.add(stroke);
  if (stroke.edits.size > 0 && (await editor.edit(stroke.entries))) await session.settled();
  painter.drafts.delete(stroke);
  app.redraw();
}
