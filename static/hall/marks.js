// What rounds draw over a maze.

/** @import { Palette } from '../draw/palette.js' */
/** @import { Pen } from '../draw/pen.js' */
/** @import { Scene } from '../model/replica.js' */
/** @import { Point } from '../model/types.js' */
/** @import { Trek } from './trek.js' */
import { drawEnds } from '../draw/markers.js';

const HEAT_SHADES = 8;
/** In CSS pixels: smaller writing is not worth its clutter. */
const SMALLEST_TEXT = 9;

/** Writes in a cell, to fit a circle.
 * @param {Pen} pen @param {Palette} palette @param {Point} at @param {string} text @param {string} colour @param {number} radius */
export function drawText(pen, { font }, at, text, colour, radius) {
  const { context, frame } = pen;
  const pixels = radius * frame.size * (text.length > 2 ? 0.85 : text.length > 1 ? 1.1 : 1.45);
  if (pixels < SMALLEST_TEXT * devicePixelRatio) return;
  const [column, row] = pen.at(at);
  Object.assign(context, { font: `700 ${pixels}px ${font}`, textAlign: 'center', textBaseline: 'middle', fillStyle: colour });
  context.fillText(text, pen.x(column), pen.y(row) + pixels * 0.05);
}

/** A disc with a number on it.
 * @param {Pen} pen @param {Palette} palette @param {Point} at @param {string} text @param {string} colour @param {number} radius */
export function drawBadge(pen, palette, at, text, colour, radius) {
  pen.circle(...pen.at(at), radius);
  pen.fill(colour, palette.css.floor);
  drawText(pen, palette, at, text, palette.css.floor, radius);
}

/** Covers what a cell holds, but not its walls. @param {Pen} pen @param {Point} at @param {string} colour @param {number} radius */
export function drawTile(pen, at, colour, radius) {
  pen[pen.lattice.isSquare ? 'square' : 'circle'](...pen.at(at), radius);
  pen.fill(colour);
}

/** @param {Pen} pen @param {Point} at @param {string} colour @param {number} radius */
export function drawRing(pen, at, colour, radius) {
  pen.circle(...pen.at(at), pen.atLeast(radius, 14 * radius));
  pen.stroke(colour, pen.atLeast(0.1, 3));
}

/** Shades cells by their share of the largest count.
 * @param {Pen} pen @param {{at: Point, count: number}[]} counts @param {string} colour */
export function drawHeat(pen, counts, colour) {
  const most = counts.reduce((largest, { count }) => Math.max(largest, count), 1);
  for (let shade = 1; shade <= HEAT_SHADES; shade++) {
    for (const { at, count } of counts) if (Math.ceil((HEAT_SHADES * count) / most) === shade) pen.outline(at);
    pen.faded(0.08 + (0.47 * shade) / HEAT_SHADES, () => pen.fill(colour));
  }
}

/** Covers all but the cells that have been seen, and the ends.
 * @param {Pen} pen @param {Palette} palette @param {Scene} scene @param {Iterable<number>} seen */
export function drawFog(pen, palette, { hello, state }, seen) {
  const { context, frame, lattice } = pen;
  const { width, height } = lattice.extent;
  const places = Array.from(seen, (cell) => state.pointOf(cell));
  const rim = Math.min(0.12 * frame.size, 5 * devicePixelRatio);
  context.rect(frame.left - rim, frame.top - rim, width * frame.size + 2 * rim, height * frame.size + 2 * rim);
  for (const at of places) pen.outline(at);
  context.fillStyle = palette.css.solid;
  context.fill('evenodd');
  context.beginPath();
  for (const at of places) for (const side of lattice.sidesOf(at)) if (!state.canMove(at, side)) pen.side(at, side);
  pen.stroke(palette.css.wall, pen.atLeast(0.09, 1.5));
  drawEnds(pen, hello.maze, palette);
}

/** @param {Pen} pen @param {Palette} palette @param {Scene} scene @param {Trek} trek */
export function drawTrek(pen, { css }, { hello, state }, trek) {
  trek.cells.forEach((to, move) => pen.move(trek.cells[move - 1] ?? hello.maze.start, to));
  pen.faded(0.45, () => pen.stroke(css.path, pen.atLeast(0.2, 2)));
  pen.circle(...pen.at(state.pointOf(trek.at)), pen.atLeast(0.36, 6));
  pen.fill(css.path, css.floor);
}

/** A goal that is out of view shows at the edge that it lies beyond.
 * @param {Pen} pen @param {Palette} palette @param {Point[]} goals */
export function drawBearings(pen, { css }, goals) {
  const { left, top, width, height, size } = pen.frame;
  const radius = pen.atLeast(0.4, 10);
  /** @param {number} place @param {number} origin @param {number} length */
  const held = (place, origin, length) => Math.min(Math.max(place, -origin / size - 0.5 + radius), (length - origin) / size - 0.5 - radius);
  for (const [x, y] of goals.map((goal) => pen.at(goal))) {
    const [edgeX, edgeY] = [held(x, left, width), held(y, top, height)];
    if (Math.hypot(x - edgeX, y - edgeY) < 1) continue;
    // Hollow, so that nobody takes it for the goal itself.
    pen.circle(edgeX, edgeY, radius);
    pen.fill(css.floor);
    pen.star([edgeX, edgeY], 5, radius, 0.45 * radius);
    pen.stroke(css.goal, pen.atLeast(0, 1.5));
  }
}

/** A disc for each cell that has walkers, whose area grows with their number.
 * @param {Pen} pen @param {Palette} palette @param {[number, number, number][]} cells */
export function drawCrowd(pen, palette, cells) {
  for (const [x, y, count] of [...cells].sort((a, b) => a[2] - b[2])) {
    const radius = pen.atLeast(Math.min(0.17 + 0.06 * Math.sqrt(count), 0.55), 3);
    drawBadge(pen, palette, [x, y], count > 1 ? String(count) : '', palette.css.path, radius);
  }
}
