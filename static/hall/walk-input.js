// Keys, swipes, drags and taps, each turned into a push in some direction.

/** @import { Point } from '../model/types.js' */
/** @import { Board } from './board.js' */

/** By `code`, so that the cluster round S is in one place on every keyboard. @type {Record<string, Point>} */
const KEYS = {
  ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0],
  KeyW: [0, -1], KeyD: [1, 0], KeyS: [0, 1], KeyX: [0, 1], KeyA: [-1, 0],
  KeyE: [1, -1], KeyC: [1, 1], KeyZ: [-1, 1], KeyQ: [-1, -1],
}; // prettier-ignore

/** In CSS pixels: the least that a finger moves for a step, and for a swipe that is not a tap. */
const SHORTEST_STRIDE = 24;
const SHORTEST_SWIPE = 10;

/** @param {KeyboardEvent} event @returns {Point | undefined} */
export const pushOfKey = ({ code, ctrlKey, metaKey, altKey }) => (ctrlKey || metaKey || altKey ? undefined : KEYS[code]);

/**
 * A finger may be anywhere, so it need not hide the walker. Each cell's length that it travels is
 * a step, so a drag that starts on the walker also keeps it under the finger.
 * @param {Board} board @param {(way: Point) => void} push @param {() => Point} walker where it is in the drawing
 */
export function listenForPushes(board, push, walker) {
  const { canvas } = board;
  /** @type {{id: number, from: Point, stepped: boolean} | null} */
  let press = null;
  canvas.onpointerdown = ({ pointerId: id, clientX, clientY }) => {
    canvas.setPointerCapture(id);
    press = { id, from: [clientX, clientY], stepped: false };
  };
  canvas.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (press?.id !== pointerId) return;
    const stride = Math.max(board.cellSize, SHORTEST_STRIDE);
    for (;;) {
      const [dx, dy] = [clientX - press.from[0], clientY - press.from[1]];
      const share = stride / Math.hypot(dx, dy);
      if (share > 1) return;
      push([dx, dy]);
      press.from = [press.from[0] + dx * share, press.from[1] + dy * share];
      press.stepped = true;
    }
  };
  canvas.onpointerup = (event) => {
    if (press?.id !== event.pointerId) return;
    const [dx, dy] = [event.clientX - press.from[0], event.clientY - press.from[1]];
    const [[x, y], [fromX, fromY]] = [board.placeOf(event), walker()];
    const swiped = Math.hypot(dx, dy) >= SHORTEST_SWIPE;
    const onWalker = Math.hypot(x - fromX, y - fromY) < 0.4;
    if (!press.stepped && (swiped || !onWalker)) push(swiped ? [dx, dy] : [x - fromX, y - fromY]);
    press = null;
  };
}
