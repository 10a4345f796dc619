// What a lane shows beyond its cells: landmarks, a tour's stops and walk, and a path at any angle.

/** @import { LaneResult, Point } from '../model/types.js' */
/** @import { Palette } from './palette.js' */
/** @import { Pen } from './pen.js' */
import { progressOf, tourOf } from '../model/tour.js';

/** In CSS pixels. */
const NUMBERED_FROM = 5;
/** With more stops, their numbers need room. */
const FEW_STOPS = 30;
const STOP_RADIUS = 8;
/** In cells: how far a tour keeps to the right. */
const KERB = 0.17;

/** Whether `drawRoute` draws the path, in place of the cells' own. @param {LaneResult} result */
export const hasOwnRoute = ({ walk, waypoints }) => Boolean(walk ?? waypoints);

/** @param {Pen} pen @param {LaneResult} result @param {Palette} palette */
export function drawLandmarks(pen, { landmarks = [] }, { css }) {
  const size = pen.atLeast(0.42, 6);
  for (const [x, y] of landmarks.map((at) => pen.at(at))) {
    pen.polyline([[x, y - size], [x + size, y + size * 0.75], [x - size, y + size * 0.75]]); // prettier-ignore
    pen.context.closePath();
  }
  pen.fill(css.landmark, css.floor);
}

/** @param {Pen} pen @param {LaneResult} result @param {Point} start @param {number} position @param {Palette} palette */
export function drawRoute(pen, result, start, position, palette) {
  const share = progressOf(result, position);
  if (share === 0) return;
  if (result.waypoints) drawWaypoints(pen, result.waypoints, share, palette);
  const tour = tourOf(result, start, pen.lattice);
  const walked = Math.ceil(share * tour.cells.length);
  if (result.walk) drawWalk(pen, tour.cells.slice(0, walked), palette);
  drawStops(
    pen,
    result.stops ?? [],
    (stop) => share === 1 || tour.arrivals[stop] < walked,
    palette,
  );
}

/** Traced back from the goal. @param {Pen} pen @param {Point[]} waypoints @param {number} share @param {Palette} palette */
function drawWaypoints(pen, waypoints, share, { css }) {
  const shown = waypoints.slice(-1 - Math.ceil(share * (waypoints.length - 1)));
  pen.polyline(shown);
  pen.stroke(css.path, pen.atLeast(0.14, 2.5));
  for (const [x, y] of shown) pen.circle(x, y, pen.atLeast(0.17, 3));
  pen.fill(css.path, css.floor);
}

/** The walk keeps to the right, so that the way back lies beside the way there.
 * @param {Pen} pen @param {Point[]} cells @param {Palette} palette */
function drawWalk(pen, cells, { css }) {
  const centres = cells.map((at) => pen.at(at));
  const moves = centres.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = centres[index];
    const length = Math.hypot(x - fromX, y - fromY);
    const [dx, dy] = [(x - fromX) / length, (y - fromY) / length];
    return {
      x: (x + fromX) / 2 - dy * KERB,
      y: (y + fromY) / 2 + dx * KERB,
      dx,
      dy,
      half: length / 2 - KERB,
    };
  });
  /** @type {(move: (typeof moves)[0], ahead: number, aside?: number) => Point} */
  const from = ({ x, y, dx, dy }, ahead, aside = 0) => [
    x + dx * ahead - dy * aside,
    y + dy * ahead + dx * aside,
  ];
  const line = moves.flatMap((move) => [from(move, -move.half), from(move, move.half)]);
  pen.polyline([centres[0], ...line, centres[centres.length - 1]]);
  pen.stroke(css.path, pen.atLeast(0.12, 1.5));
  if (pen.cellSize < 14) return;
  for (const move of moves.filter((_, index) => index % 3 === 1)) {
    pen.polyline([from(move, -0.14, 0.17), from(move, 0.2), from(move, -0.14, -0.17)]);
  }
  pen.fill(css.path);
}

/** @param {Pen} pen @param {Point[]} stops @param {(stop: number) => boolean} isReached @param {Palette} palette */
function drawStops(pen, stops, isReached, { css, font }) {
  if (stops.length === 0 || (stops.length > FEW_STOPS && pen.cellSize < NUMBERED_FROM)) return;
  const { context, frame } = pen;
  const radius = pen.atLeast(0.36, STOP_RADIUS);
  const pixels = radius * frame.size;
  Object.assign(context, {
    textAlign: 'center',
    textBaseline: 'middle',
    font: `700 ${Math.round(pixels * 1.3)}px ${font}`,
  });
  stops.forEach((stop, index) => {
    const [x, y] = pen.at(stop);
    if (x < frame.x0 - 1 || x > frame.x1 || y < frame.y0 - 1 || y > frame.y1) return;
    const [ground, ink] = isReached(index) ? [css.path, css.floor] : [css.floor, css.path];
    pen.circle(x, y, radius);
    pen.fill(ground, ink);
    context.fillStyle = ink;
    context.fillText(String(index + 1), pen.x(x), pen.y(y) + pixels * 0.08, pixels * 1.7);
  });
}
