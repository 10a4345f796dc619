/** @import { Catalogue, Point } from '../model/types.js' */
import { Painter } from '../draw/painter.js';
import { News } from '../hall/news.js';
import { call } from '../net/api.js';
import { Editor } from '../net/editor.js';
import { Player } from '../net/player.js';
import { Session } from '../net/session.js';
import { all, element } from './dom.js';

/** Wires up a part of the page, and may return a function that brings it up to date.
 * @typedef {(app: App) => (() => void) | void} Mount */

function loadLaterStyles() {
  const links = /** @type {HTMLLinkElement[]} */ (all('link[rel=later-stylesheet]'));
  const load = (/** @type {HTMLLinkElement} */ { href }) =>
    new Promise((onload, onerror) => {
      document.head.append(element('link', { rel: 'stylesheet', href, onload, onerror }));
    });
  return Promise.all(links.map(load));
}

/** What the parts of the page share. They change it and call `redraw`. */
export class App {
  session = new Session();
  player = new Player(this.session);
  editor = new Editor(this.session);
  news = new News(this.session);
  /** Talks and rounds, which come with `later`. @type {import('../hall/hall.js').Hall | null} */
  hall = null;
  painter = new Painter();
  /** At first only of the algorithms on show. @type {Catalogue | null} */
  catalogue = null;
  /** One for each lane. @type {HTMLCanvasElement[]} */
  canvases = [];
  /** The lane that is explained and inspected. */
  lane = 0;
  tool = 'inspect';
  /** The cost that the terrain tool paints. */
  brush = 5;
  /** Whether the cursor stays put when the pointer moves. */
  pinned = false;
  showsDetails = true;
  /** Whether `later` has been mounted. */
  complete = false;

  /** @type {(() => void)[]} */
  #renderers = [];
  #frameRequested = false;
  #hasWholeCatalogue = false;
  /** @type {Promise<typeof import('./later.js')> | null} */
  #later = null;

  constructor() {
    this.session.addEventListener('change', () => this.redraw());
  }

  /** @param {Mount[]} parts */
  mount(parts) {
    this.#renderers.push(...parts.flatMap((mount) => mount(this) ?? []));
    this.redraw();
  }

  async wholeCatalogue() {
    if (this.#hasWholeCatalogue) return;
    this.catalogue = await call('algorithms');
    this.#hasWholeCatalogue = true;
    this.redraw();
  }

  /** The rest of the page, which is fetched and mounted at the first call. */
  later() {
    return (this.#later ??= Promise.all([
      import('./later.js'),
      loadLaterStyles(),
      this.wholeCatalogue(),
    ]).then(
      ([rest]) => {
        this.mount(rest.PARTS);
        this.complete = true;
        return rest;
      },
      () => {
        this.#later = null;
        throw new Error('This part of the page could not be fetched. Try again, or reload.');
      },
    ));
  }

  /** Messages are applied as they come, so a hidden tab, which has no frames, stays up to date. */
  redraw() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      for (const render of this.#renderers) render();
    });
  }

  /** @param {Point | null} at @param {boolean} pinned */
  inspect(at, pinned) {
    this.painter.cursor = at;
    this.pinned = pinned && at !== null;
    this.redraw();
  }

  /** @param {number} factor 0 fits the maze */
  zoom(factor) {
    const canvas = this.canvases[this.lane];
    const { camera, cursor } = this.painter;
    if (!canvas) return;
    camera.zoomBy(canvas, factor);
    if (cursor && this.pinned) camera.reveal(canvas, cursor);
    this.redraw();
  }
}
