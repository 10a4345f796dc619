// Mouse, pen and touch on the panes: inspecting, panning, zooming and drawing.

/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
/** @import { Stroke } from '../../model/stroke.js' */
import { distance, samePoint } from '../../model/lattice.js';
import { endsAfter, isEnd } from '../../model/stroke.js';
import { byId } from '../dom.js';
import { beginStroke, commit } from './strokes.js';

/** In CSS pixels: a press that moves less is a tap, and one this near an end takes hold of it. */
const TAP_SLOP = 5;
const GRIP = 12;
const WHEEL_ZOOM = 0.002;
const PINCH_WHEEL_ZOOM = 0.01;

/** @param {HTMLCanvasElement} canvas @param {MouseEvent} event @returns {Point} */
function pixelOf(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
}

/** Null outside the maze. @param {App} app @param {HTMLCanvasElement} canvas @param {Point} pixel */
function cellUnder({ session: { scene }, painter }, canvas, pixel) {
  const at = scene?.state.lattice.locate(painter.camera.locate(canvas, pixel));
  return at && scene?.state.contains(at) ? at : null;
}

/** The centre of the start or goal under a pixel, if it may be dragged. @param {App} app @param {HTMLCanvasElement} canvas @param {Point} pixel */
function endAt({ session: { scene }, painter: { camera, drafts }, editor, tool }, canvas, pixel) {
  if (!scene || !editor.allowed || tool !== 'inspect') return undefined;
  const place = camera.locate(canvas, pixel);
  const { start, goals } = endsAfter(scene.hello.maze, drafts);
  const { lattice } = scene.state;
  if (isEnd({ start, goals }, lattice.locate(place))) return lattice.centre(lattice.locate(place));
  const reach = (GRIP * devicePixelRatio) / camera.frame(canvas).size;
  return [start, ...goals]
    .map((end) => lattice.centre(end))
    .find((end) => distance(end, place) < reach);
}

/** Everything between the first press and the last release. */
class Gesture {
  /** By pointer id. @type {Map<number, Point>} */
  pointers = new Map();
  /** @type {Stroke | null} */
  stroke = null;
  moved = false;

  /** @param {App} app @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
  constructor(app, canvas, event) {
    this.app = app;
    this.canvas = canvas;
    this.origin = pixelOf(canvas, event);
    if (event.button !== 0) return;
    const end = endAt(app, canvas, this.origin);
    const place = app.painter.camera.locate(canvas, this.origin);
    if (end) this.stroke = beginStroke(app, 'end', end);
    else if (app.tool !== 'inspect') this.stroke = beginStroke(app, app.tool, place);
    if (this.stroke) app.painter.drafts.add(this.stroke);
  }

  /** A second finger turns a stroke into a pinch. @param {PointerEvent} event */
  press(event) {
    this.pointers.set(event.pointerId, pixelOf(this.canvas, event));
    if (this.pointers.size > 1) this.abandon();
  }

  abandon() {
    if (this.stroke) this.app.painter.drafts.delete(this.stroke);
    this.stroke = null;
    this.moved = true;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { camera } = this.app.painter;
    const from = this.pointers.get(event.pointerId);
    const to = pixelOf(this.canvas, event);
    this.moved ||= distance(this.origin, to) > TAP_SLOP * devicePixelRatio;
    if (!from || !this.moved) return;
    this.pointers.set(event.pointerId, to);
    if (!this.app.pinned) this.app.inspect(null, false);
    if (this.stroke) return this.stroke.moveTo(camera.locate(this.canvas, to));
    const other = [...this.pointers.values()].find((pixel) => pixel !== to);
    if (other) {
      const middle = /** @type {Point} */ ([(from[0] + other[0]) / 2, (from[1] + other[1]) / 2]);
      camera.zoomBy(this.canvas, distance(to, other) / (distance(from, other) || 1), middle);
    }
    // The maze follows the point midway between the fingers.
    const { size } = this.pointers;
    camera.panBy(this.canvas, [(to[0] - from[0]) / size, (to[1] - from[1]) / size]);
  }

  finish() {
    const { app, stroke } = this;
    if (stroke) {
      stroke.release();
      commit(app, stroke);
    }
    if (this.moved || app.tool !== 'inspect') return;
    const { cursor } = app.painter;
    const at = cellUnder(app, this.canvas, this.origin);
    const unpins = app.pinned && cursor && at && samePoint(cursor, at);
    app.lane = app.canvases.indexOf(this.canvas);
    app.inspect(unpins ? null : at, true);
  }
}

/** @param {App} app */
export function mountPointer(app) {
  const stage = byId('stage');
  /** @type {Gesture | null} */
  let gesture = null;

  stage.addEventListener('pointerdown', (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    event.target.setPointerCapture(event.pointerId);
    gesture ??= new Gesture(app, event.target, event);
    gesture.press(event);
    app.redraw();
  });
  // A finger on the start or a goal drags it, where otherwise it would scroll the page.
  stage.addEventListener('touchstart', (event) => gesture?.stroke && event.preventDefault(), {
    passive: false,
  });
  // A click must not give the stage the focus, which would take the arrow keys from the timeline.
  stage.addEventListener('mousedown', (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  stage.addEventListener('pointermove', (event) => {
    if (gesture) gesture.move(event);
    else hover(app, event);
    app.redraw();
  });
  stage.addEventListener('pointerleave', () => app.pinned || app.inspect(null, false));
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
    stage.addEventListener(type, (event) => {
      if (type === 'pointercancel') gesture?.abandon();
      if (!gesture?.pointers.delete(event.pointerId) || gesture.pointers.size > 0) return;
      gesture.finish();
      gesture = null;
      app.redraw();
    });
  }
  stage.addEventListener('wheel', (event) => wheel(app, event), { passive: false });
}

/** @param {App} app @param {PointerEvent} event */
function hover(app, event) {
  const canvas = event.target;
  if (!(canvas instanceof HTMLCanvasElement)) return app.pinned || app.inspect(null, false);
  const pixel = pixelOf(canvas, event);
  canvas.classList.toggle('grabs', endAt(app, canvas, pixel) !== undefined);
  if (app.pinned) return;
  app.painter.cursorLane = app.canvases.indexOf(canvas);
  app.inspect(app.tool === 'inspect' ? cellUnder(app, canvas, pixel) : null, false);
}

/** @param {App} app @param {WheelEvent} event */
function wheel(app, event) {
  if (!(event.target instanceof HTMLCanvasElement)) return;
  // In a frame the wheel belongs to the page around it. A trackpad's pinch comes with ctrlKey.
  if (document.body.hasAttribute('data-embed') && !event.ctrlKey) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
  const factor = Math.exp(-pixels * (event.ctrlKey ? PINCH_WHEEL_ZOOM : WHEEL_ZOOM));
  app.painter.camera.zoomBy(event.target, factor, pixelOf(event.target, event));
  app.redraw();
}
