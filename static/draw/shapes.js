// What is drawn in the visible cells once they are large enough. Each state has a shape as well as
// a colour.

/** @import { Lane, State } from '../model/state.js' */
/** @import { Scene } from '../model/replica.js' */
/** @import { Palette } from './palette.js' */
/** @import { Pen } from './pen.js' */
import * as model from '../model/state.js';
import { plainH, valuesOf } from '../model/values.js';
import { wallThickness } from './wall-image.js';

const { Item, Mark, NO_AMOUNT, NO_CELL, Path, Seen, Wall } = model;

/** In CSS pixels. */
const NUMBERS_FROM = 34;
const ALL_NUMBERS_FROM = 62;
const TEXTURE_FROM = 14;

/** @param {Pen} pen @param {State} state @param {Palette} palette */
export function drawGround(pen, state, { css }) {
  const { width, terrain, marks } = state;
  if (pen.cellSize >= TEXTURE_FROM && state.lattice.isSquare) {
    // On open ground, dots at the corners show where the cells are.
    const half = pen.atLeast(0.02, 0.75);
    pen.eachVisible(width, (cell, x, y) => {
      if (!(state.walls[cell] & (Wall.north | Wall.west))) pen.square(x - 0.5, y - 0.5, half);
    });
    pen.faded(0.3, () => pen.fill(css.wall));
  }
  if (pen.cellSize >= TEXTURE_FROM && pen.cellSize < NUMBERS_FROM) {
    pen.eachVisible(width, (cell, x, y) => {
      if (terrain[cell] < 2) return;
      pen.square(x - 0.22, y + 0.2, 0.045);
      pen.square(x + 0.22, y - 0.2, 0.045);
    });
    pen.faded(0.4, () => pen.fill(css.wall));
  }
  pen.eachVisible(width, (cell, x, y) => marks[cell] === Mark.candidate && pen.circle(x, y, 0.2));
  pen.fill(css.frontier);
}

/** @param {Pen} pen @param {State} state @param {Palette} palette */
export function drawLoot(pen, { width, items }, { css }) {
  pen.eachVisible(
    width,
    (cell, x, y) => items[cell] & Item.loot && pen.star([x, y], 2, 0.34, 0.26),
  );
  pen.fill(css.loot, css.floor);
}

/** @param {Pen} pen @param {State} state @param {Lane} lane @param {Palette} palette
 * @param {boolean} withPath false if the lane has a route of its own to draw
 * @param {boolean} written whether the cells have text at any size */
export function drawSearch(pen, state, lane, palette, withPath, written) {
  const { css } = palette;
  const { width } = state;
  const numbered = pen.cellSize >= NUMBERS_FROM;
  pen.eachVisible(width, (cell, x, y) => {
    if (!model.isFrontier(lane.seen[cell])) return;
    if (numbered && state.lattice.isSquare) pen.square(x, y, 0.4);
    else pen.circle(x, y, numbered ? 0.38 : 0.3);
  });
  if (numbered) pen.stroke(css.frontier, 0.06);
  else pen.fill(css.frontier);

  if (pen.cellSize >= TEXTURE_FROM && !numbered) {
    pen.eachVisible(width, (cell, x, y) => {
      if (lane.seen[cell] === Seen.dropped) pen.line(x - 0.16, y + 0.16, x + 0.16, y - 0.16);
    });
    pen.stroke(css.floor, 0.08);
  }

  pen.eachVisible(width, (cell, x, y) => {
    if (lane.path[cell] === Path.not || !withPath) return;
    if (lane.path[cell] === Path.end) return pen.line(x, y, x, y);
    const at = state.pointOf(cell);
    pen.move(at, state.lattice.beyond(at, lane.path[cell] - Path.firstDirection));
  });
  // Under numbers the path is a wash, so that they stay legible.
  if (numbered || written) pen.stroke(css['path-wash'], 0.56);
  else pen.stroke(css.path, 0.36);
  if (numbered && !written) drawParents(pen, state, lane, palette);
}

/** An arrow at the edge of each cell. @param {Pen} pen @param {State} state @param {Lane} lane @param {Palette} palette */
function drawParents(pen, state, lane, { css }) {
  pen.eachVisible(state.width, (cell, x, y) => {
    if (lane.parent[cell] === NO_CELL) return;
    const [parentX, parentY] = pen.at(state.pointOf(lane.parent[cell]));
    const norm = state.lattice.isSquare ? Math.max : Math.hypot;
    const reach = norm(Math.abs(parentX - x), Math.abs(parentY - y));
    const [dx, dy] = [(parentX - x) / reach, (parentY - y) / reach];
    const [tipX, tipY] = [x + dx * 0.57, y + dy * 0.57];
    const wing = 0.075 / Math.hypot(dx, dy);
    pen.polyline([
      [tipX - (dx * 1.8 - dy) * wing, tipY - (dy * 1.8 + dx) * wing],
      [tipX, tipY],
      [tipX - (dx * 1.8 + dy) * wing, tipY - (dy * 1.8 - dx) * wing],
    ]);
  });
  pen.faded(0.55, () => pen.fill(css.number));
}

/** @param {number | null} value */
const short = (value) => String(Math.round((value ?? 0) * 10) / 10);

/** The number that orders the search, and when there is room the g and h that make it.
 * @param {Pen} pen @param {Scene} scene @param {number} index the lane @param {Palette} palette */
export function drawNumbers(pen, scene, index, { css, font }) {
  if (pen.cellSize < NUMBERS_FROM) return;
  const { state } = scene;
  const { g, h, seen } = state.lanes[index];
  const ignoresG = scene.hello.lanes[index].ignores_g;
  const values = valuesOf(scene, index);
  const { context } = pen;
  const { size } = pen.frame;
  const roomy = pen.cellSize >= ALL_NUMBERS_FROM;
  /** @param {number} cell */
  const showsG = (cell) => !ignoresG && g[cell] !== NO_AMOUNT;
  /** @type {(text: string, x: number, y: number) => void} */
  const write = (text, x, y) => context.fillText(text, pen.x(x), pen.y(y), size * 0.72);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', fillStyle: css.number });
  context.font = `600 ${Math.round(size * (roomy ? 0.25 : 0.32))}px ${font}`;
  pen.eachVisible(state.width, (cell, x, y) => {
    const [hasG, hasH] = [showsG(cell), h[cell] !== NO_AMOUNT];
    if (!hasG && !hasH) return;
    const exact = values(cell);
    const total = (hasG ? (exact.g ?? 0) : 0) + (exact.h ?? 0);
    write(short(total), x, roomy && hasG && hasH ? y - 0.08 : y + 0.01);
  });
  context.font = `${Math.round(size * (roomy ? 0.15 : 0.26))}px ${font}`;
  pen.eachVisible(state.width, (cell, x, y) => {
    if (seen[cell] === Seen.not && state.terrain[cell] > 1) write(`×${state.terrain[cell]}`, x, y);
    if (roomy && showsG(cell) && h[cell] !== NO_AMOUNT) {
      const exact = values(cell);
      const times = exact.weight === 1 ? '' : `${exact.weight}×`;
      write(`${short(exact.g)} + ${times}${short(plainH(exact))}`, x, y + 0.18);
    }
  });
}

/** The walls that a mouse has met. @param {Pen} pen @param {State} state @param {Lane} lane @param {Palette} palette */
export function drawKnownWalls(pen, state, lane, { css }) {
  pen.eachVisible(state.width, (cell) => {
    if (!model.isExplored(lane.seen[cell])) return;
    const at = state.pointOf(cell);
    for (const side of state.lattice.sidesOf(at))
      if (state.walls[cell] & (1 << side)) pen.side(at, side);
  });
  pen.stroke(css.wall, wallThickness(pen.frame.size) / pen.frame.size);
}
