// Chooses the rows and columns of panes, and where the details go, to make the cells largest.

/** @import { App } from '../app.js' */
/** @import { Size } from '../../draw/camera.js' */
import { byId, onChange } from '../dom.js';

// In rem, as the style sheets have them, with the gap.
const SIDE_DOCK = 30.75;
const SLIM_DOCK = 20.75;
const BOTTOM_DOCK = 12.25;
const PANE_HEADER = 4;
const PANE_GAP = 1.25;
const NARROWEST_BOTTOM_DOCK = 60;

/** @param {Size} space @param {Size} maze @param {number} count */
function bestGrid(space, maze, count) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = count - index;
    const rows = Math.ceil(count / columns);
    const cell = Math.min(
      (space.width / columns - PANE_GAP) / maze.width,
      (space.height / rows - PANE_HEADER - PANE_GAP) / maze.height,
    );
    // Each gap in the last row is worth slightly smaller cells.
    return { columns, rows, score: cell * 0.95 ** (rows * columns - count) };
  });
  return grids.reduce((best, grid) => (grid.score > best.score ? grid : best));
}

/**
 * @param {Size} space in rem @param {Size} maze @param {number} count
 * @param {boolean} details @param {boolean} cramped
 */
function arrange({ width, height }, maze, count, details, cramped) {
  if (!details) return { dock: 'none', ...bestGrid({ width, height }, maze, count) };
  if (cramped)
    return { dock: 'slim', ...bestGrid({ width: width - SLIM_DOCK, height }, maze, count) };
  const side = bestGrid({ width: width - SIDE_DOCK, height }, maze, count);
  const bottom = bestGrid({ width, height: height - BOTTOM_DOCK }, maze, count);
  const atSide = side.score > bottom.score || width < NARROWEST_BOTTOM_DOCK;
  return atSide ? { dock: 'side', ...side } : { dock: 'bottom', ...bottom };
}

/** One large pane, and the rest in rows below it. @param {number} count */
const stacked = (count) => ({
  dock: 'below',
  columns: [4, 6].includes(count) || count > 6 ? 3 : 2,
  rows: 1,
});

/** @param {HTMLElement} box */
function sizeInRem({ clientWidth, clientHeight }) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return { width: clientWidth / rem, height: clientHeight / rem };
}

/** @param {App} app */
export function mountLayout(app) {
  const workspace = byId('workspace');
  const portrait = matchMedia('(max-width: 61.99rem) and (orientation: portrait)');
  const cramped = matchMedia('(max-width: 61.99rem), (max-height: 31.99rem)');
  // On a small screen the panes have all the room until the details are asked for.
  const suitScreen = () => (app.showsDetails = !cramped.matches);
  cramped.addEventListener('change', suitScreen);
  suitScreen();
  let resizes = 0;
  new ResizeObserver(() => {
    resizes++;
    app.redraw();
  }).observe(workspace);

  /** @type {(width: number, height: number, count: number, details: boolean, resizes: number) => void} */
  const update = onChange((width, height, count, details) => {
    const embedded = document.body.hasAttribute('data-embed');
    const docked = details && !embedded;
    const { dock, columns, rows } =
      portrait.matches && !embedded
        ? stacked(count)
        : arrange(sizeInRem(workspace), { width, height }, count, docked, cramped.matches);
    workspace.dataset.dock = dock;
    workspace.classList.toggle('narrow-details', dock !== 'bottom');
    workspace.style.setProperty('--columns', String(columns));
    workspace.style.setProperty('--rows', String(rows));
    workspace.style.setProperty('--shape', String(Math.min(Math.max(width / height, 1), 2)));
  });
  return () => {
    const state = app.session.scene?.state;
    byId('details').hidden = !state;
    if (!state) return;
    const { width, height } = state.lattice.extent;
    update(width, height, state.lanes.length, app.showsDetails, resizes);
  };
}
