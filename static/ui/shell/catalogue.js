// A first visit fetches the descriptions of the algorithms on show: the whole catalogue would be an
// eighth of its bytes. The rest comes with the rest of the page, or when another is shown.

/** @import { App } from '../app.js' */
/** @import { Spec } from '../../model/types.js' */
import { call } from '../../net/api.js';
import { retryDelay } from '../../net/link.js';

/** @param {Spec} spec @returns {string[]} */
const namesIn = ({ maze, solvers }) => [
  ...(maze.generator ? [maze.generator] : []),
  ...solvers.map(({ name, algorithm = name }) => algorithm),
];

/** @param {App} app */
export function followCatalogue(app) {
  /** @type {string[] | null} */
  let first = null;
  let wantsWhole = false;

  /** @param {number} failures so far */
  function fetchWhole(failures = 0) {
    wantsWhole = true;
    app.wholeCatalogue().catch(() => setTimeout(fetchWhole, retryDelay(failures), failures + 1));
  }

  /** @param {string[]} names */
  async function fetchOnly(names) {
    const catalogue = await call(`algorithms?only=${names}`);
    app.catalogue ??= catalogue;
    app.redraw();
  }

  app.session.addEventListener('change', () => {
    if (wantsWhole || !app.session.spec) return;
    const names = namesIn(app.session.spec);
    if (!first) fetchOnly((first = names)).catch(() => fetchWhole());
    else if (names.some((name) => !first?.includes(name))) fetchWhole();
  });
}
