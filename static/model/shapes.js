// The shapes of cells: the twin of common/shapes, which docs/shapes.md describes. A cell is x, y;
// a place is in the drawing, where the centres of neighbours are about 1 apart.

/** @import { Point } from './types.js' */

/** A side as it is drawn, clockwise round its cell. An arc goes round the middle of the drawing,
 * between two angles in turns from the top.
 * @typedef {{from: Point, to: Point, arc?: {radius: number, from: number, to: number}}} Edge */

/** The cell at a place, which may lie outside the maze; its nearest side, and the gap to that.
 * @typedef {{x: number, y: number, side: number, gap: number}} Probe */

/**
 * @typedef {object} Shape
 * @property {number} sides those that any cell has, as bits
 * @property {(width: number, height: number) => Point} extent
 * @property {(x: number, y: number) => number[]} sidesOf clockwise
 * @property {(x: number, y: number, side: number) => Point} beyond
 * @property {(x: number, y: number, height: number) => Point} centre
 * @property {(x: number, y: number, side: number, height: number) => Edge} edge
 * @property {(left: number, top: number, height: number, into: Probe) => void} probe runs for every pixel, so it allocates nothing
 */

/** N, E, S, W, NE, SE, SW, NW. The wall on side `n` is `1 << n`, and the way back is `n ^ 2`. */
// prettier-ignore
export const DIRECTIONS = [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]];
const [N, E, S, W, NE, SE, SW, NW] = DIRECTIONS.keys();
const SIN_60 = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

/** @type {Shape['beyond']} */
const compassStep = (x, y, side) => [x + DIRECTIONS[side][0], y + DIRECTIONS[side][1]];

/** @param {Point} centre @param {number[][]} corners where each side starts @param {number} index @returns {Edge} */
function straightEdge([x, y], corners, index) {
  const [from, to] = [corners[index], corners[(index + 1) % corners.length]];
  return { from: [x + from[0], y + from[1]], to: [x + to[0], y + to[1]] };
}

/** @param {Probe} probe @param {number} side @param {number} gap */
function takeIfNearer(probe, side, gap) {
  if (gap >= probe.gap) return;
  probe.side = side;
  probe.gap = gap;
}

/** Of two opposite sides, each half a unit from the centre.
 * @param {Probe} probe @param {number} side @param {number} towards how far the place lies that way */
const takeEither = (probe, side, towards) =>
  takeIfNearer(probe, towards > 0 ? side : side ^ 2, 0.5 - Math.abs(towards));

const SQUARE_SIDES = [N, E, S, W];
// prettier-ignore
const SQUARE_CORNERS = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

/** @type {Shape} */
const square = {
  sides: 0x0f,
  extent: (width, height) => [width, height],
  sidesOf: () => SQUARE_SIDES,
  beyond: compassStep,
  centre: (x, y) => [x + 0.5, y + 0.5],
  edge: (x, y, side) => straightEdge([x + 0.5, y + 0.5], SQUARE_CORNERS, side),
  probe(left, top, _, probe) {
    probe.x = Math.floor(left);
    probe.y = Math.floor(top);
    takeEither(probe, S, top - probe.y - 0.5);
    takeEither(probe, E, left - probe.x - 0.5);
  },
};

const HEX_SIDES = [NE, E, SE, SW, W, NW];
// prettier-ignore
const HEX_CORNERS = [[0, -1], [0.5, -0.5], [0.5, 0.5], [0, 1], [-0.5, 0.5], [-0.5, -0.5]]
  .map(([x, y]) => [x, y * HEX_RADIUS]);

/** @type {Shape} */
const hex = {
  sides: 0xfa,
  extent: (width, height) => [width + (height > 1 ? 0.5 : 0), (1.5 * height + 0.5) * HEX_RADIUS],
  sidesOf: () => HEX_SIDES,
  beyond(x, y, side) {
    const [dx, dy] = DIRECTIONS[side];
    return [x + (dy ? (y & 1) - Number(dx < 0) : dx), y + dy];
  },
  centre: (x, y) => [x + (y & 1 ? 1 : 0.5), (1.5 * y + 1) * HEX_RADIUS],
  edge: (x, y, side) => straightEdge(hex.centre(x, y, 0), HEX_CORNERS, HEX_SIDES.indexOf(side)),
  probe(left, top, _, probe) {
    // The nearest centre is in one of two rows.
    const row = Math.floor((top - HEX_RADIUS) / SIN_60);
    const below = top - HEX_RADIUS - row * SIN_60;
    const shifted = left - (row & 1) / 2;
    const aside = shifted - Math.floor(shifted) - 0.5;
    const y =
      aside ** 2 + below ** 2 <= (0.5 - Math.abs(aside)) ** 2 + (SIN_60 - below) ** 2
        ? row
        : row + 1;
    probe.x = Math.floor(left - (y & 1) / 2);
    probe.y = y;
    const dx = left - probe.x - (y & 1 ? 1 : 0.5);
    const dy = y === row ? below : below - SIN_60;
    takeEither(probe, E, dx);
    takeEither(probe, SE, dx / 2 + SIN_60 * dy);
    takeEither(probe, NE, dx / 2 - SIN_60 * dy);
  },
};

// Of those that point up, then down.
// prettier-ignore
const TRIANGLE_SIDES = [[E, S, W], [N, E, W]];
// prettier-ignore
const TRIANGLE_CORNERS = [[[0, -1], [SIN_60, 0.5], [-SIN_60, 0.5]], [[-SIN_60, -0.5], [SIN_60, -0.5], [0, 1]]];

/** @type {Shape} */
const triangle = {
  sides: 0x0f,
  extent: (width, height) => [(width + 1) * SIN_60, 1.5 * height],
  sidesOf: (x, y) => TRIANGLE_SIDES[(x + y) & 1],
  beyond: compassStep,
  centre: (x, y) => [(x + 1) * SIN_60, 1.5 * y + ((x + y) & 1 ? 0.5 : 1)],
  edge: (x, y, side) =>
    straightEdge(
      triangle.centre(x, y, 0),
      TRIANGLE_CORNERS[(x + y) & 1],
      triangle.sidesOf(x, y).indexOf(side),
    ),
  probe(left, top, _, probe) {
    // One slanted side crosses each column of a row.
    const y = Math.floor(top / 1.5);
    const column = Math.floor(left / SIN_60);
    const depth = top / 1.5 - y;
    const x =
      left / SIN_60 - column >= ((column + y) & 1 ? depth : 1 - depth) ? column : column - 1;
    const down = (x + y) & 1;
    const dx = left - (x + 1) * SIN_60;
    const towardsBase = 1.5 * (down ? 1 - depth : depth) - 1;
    probe.x = x;
    probe.y = y;
    takeIfNearer(probe, down ? N : S, 0.5 - towardsBase);
    takeIfNearer(probe, dx > 0 ? E : W, 0.5 - SIN_60 * Math.abs(dx) + towardsBase / 2);
  },
};

const TURN = 2 * Math.PI;
const [CLOCKWISE, ANTICLOCKWISE] = [E, W];
/** To the first cell outside, the second, and for the middle cell two more. */
const OUTWARDS = [2, 6, 7, 5];

/** @param {number} ring */
export const ringLength = (ring) => (ring < 2 ? 1 + 3 * ring : 1 << (34 - Math.clz32(ring - 1)));
/** How many cells lie just outside each cell of a ring. @param {number} ring */
const fan = (ring) => (ring === 0 ? 4 : ring & (ring - 1) ? 1 : 2);
/** @param {number} x @param {number} ring */
const inwards = (x, ring) => OUTWARDS[x & (fan(ring - 1) - 1)] ^ 2;
/** Which of the outer cells a side leads to, or -1. @param {number} ring @param {number} side */
const outward = (ring, side) => (OUTWARDS.indexOf(side) < fan(ring) ? OUTWARDS.indexOf(side) : -1);

/** @param {number} rings @param {number} radius @param {number} turn @returns {Point} */
const polar = (rings, radius, turn) => [
  rings - 0.5 + radius * Math.sin(turn * TURN),
  rings - 0.5 - radius * Math.cos(turn * TURN),
];

/** Clockwise from the top, from 0 to 1. @param {number} dx @param {number} dy */
export const turnOf = (dx, dy) => 0.5 - Math.atan2(dx, dy) / TURN;

/** @type {Shape} */
const circle = {
  sides: 0xff,
  extent: (_, rings) => [2 * rings - 1, 2 * rings - 1],
  sidesOf: (x, y) =>
    y === 0 ? OUTWARDS : [...OUTWARDS.slice(0, fan(y)), CLOCKWISE, inwards(x, y), ANTICLOCKWISE],
  beyond(x, y, side) {
    if (outward(y, side) >= 0) return [x * fan(y) + outward(y, side), y + 1];
    if (side !== CLOCKWISE && side !== ANTICLOCKWISE) return [Math.floor(x / fan(y - 1)), y - 1];
    return [(x + DIRECTIONS[side][0]) & (ringLength(y) - 1), y];
  },
  centre: (x, y, rings) => polar(rings, y, (x + 0.5) / ringLength(y)),
  edge(x, y, side, rings) {
    /** @param {number} cells along the ring from this one's start */
    const turn = (cells) => (x + cells) / ringLength(y);
    /** @type {(radius: number, from: number, to: number) => Edge} */
    const arc = (radius, from, to) => ({
      from: polar(rings, radius, from),
      to: polar(rings, radius, to),
      arc: { radius, from, to },
    });
    const part = outward(y, side);
    if (part >= 0) return arc(y + 0.5, turn(part / fan(y)), turn((part + 1) / fan(y)));
    if (side === CLOCKWISE)
      return { from: polar(rings, y + 0.5, turn(1)), to: polar(rings, y - 0.5, turn(1)) };
    if (side === ANTICLOCKWISE)
      return { from: polar(rings, y - 0.5, turn(0)), to: polar(rings, y + 0.5, turn(0)) };
    return arc(y - 0.5, turn(1), turn(0));
  },
  probe(left, top, rings, probe) {
    const dx = left - rings + 0.5;
    const dy = top - rings + 0.5;
    const radius = Math.sqrt(dx * dx + dy * dy);
    const y = Math.floor(radius + 0.5);
    const length = ringLength(y);
    const along = Math.min(turnOf(dx, dy) * length, length - 1e-9);
    const x = Math.floor(along);
    probe.x = x;
    probe.y = y;
    takeIfNearer(probe, OUTWARDS[Math.floor((along - x) * fan(y))], y + 0.5 - radius);
    if (y === 0) return;
    const wide = (TURN * radius) / length;
    takeIfNearer(probe, inwards(x, y), radius - y + 0.5);
    takeIfNearer(probe, ANTICLOCKWISE, (along - x) * wide);
    takeIfNearer(probe, CLOCKWISE, (x + 1 - along) * wide);
  },
};

/** @type {Record<string, Shape>} */
export const SHAPES = { square, hex, triangle, circle };
