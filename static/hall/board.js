/** @import { Pen } from '../draw/pen.js' */
/** @import { Palette } from '../draw/palette.js' */
/** @import { Scene } from '../model/replica.js' */
/** @import { Point } from '../model/types.js' */
/** @import { App } from '../ui/app.js' */
import { Painter } from '../draw/painter.js';
import { NO_CELL } from '../model/state.js';
import { element } from '../ui/dom.js';

/** @typedef {(pen: Pen, palette: Palette) => void} Overlay */

/** The scene with one lane, or as it was before the race. @param {Scene} scene @param {number | null} lane @returns {Scene} */
function narrowed({ hello, state }, lane) {
  const view = Object.create(state);
  const bare = { position: 0, head: NO_CELL, focus: null };
  Object.assign(view, { lanes: [state.lanes[lane ?? 0]] }, lane === null && bare);
  return { hello: { ...hello, lanes: [hello.lanes[lane ?? 0]] }, state: view };
}

/** One picture of the maze in a round, with a view of its own. */
export class Board {
  canvas = element('canvas', { role: 'img' });
  caption = element('figcaption');
  #view = element('div', { className: 'board-view' }, this.canvas);
  root = element('figure', { className: 'board' }, this.caption, this.#view);
  painter = new Painter();

  #app;
  #lane;
  /** @type {{of: Scene, scene: Scene} | null} */
  #narrowed = null;

  /** @param {App} app @param {string} label @param {number | null} lane null for the bare maze */
  constructor(app, label, lane = null) {
    this.#app = app;
    this.#lane = lane;
    this.canvas.ariaLabel = label;
  }

  /** In CSS pixels. */
  get cellSize() {
    return this.painter.camera.frame(this.canvas).size / devicePixelRatio;
  }

  /** The place in the drawing under a pointer. @param {MouseEvent} event @returns {Point} */
  placeOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.painter.camera.locate(this.canvas, [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio]);
  }

  /** Zooms in, if it must, until a cell is this many CSS pixels. @param {number} least @param {Point} centre */
  closeIn(least, centre) {
    const { camera } = this.painter;
    camera.zoom = 1;
    camera.zoom = Math.max(least / this.cellSize, 1);
    camera.centre = centre;
  }

  /** @param {Scene} scene @param {Overlay} [overlay] @param {() => void} [aim] moves the camera, once the size is known */
  draw(scene, overlay, aim) {
    const { canvas, painter } = this;
    for (const [side, length] of /** @type {const} */ ([['width', this.#view.clientWidth], ['height', this.#view.clientHeight]])) {
      const pixels = Math.max(Math.round(length * devicePixelRatio), 1);
      if (canvas[side] !== pixels) canvas[side] = pixels;
    }
    if (this.#narrowed?.of !== scene) this.#narrowed = { of: scene, scene: narrowed(scene, this.#lane) };
    painter.palette = this.#app.painter.palette;
    painter.camera.show(scene.state.lattice);
    aim?.();
    painter.overlays = new Set(overlay ? [(/** @type {Pen} */ pen) => overlay(pen, painter.palette)] : []);
    if (!painter.paint(this.#narrowed.scene, [canvas], 0)) this.#app.redraw();
  }
}
