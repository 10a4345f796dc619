// What a file format makes of the maze on show, said before it is downloaded.

/** @import { Scene } from './replica.js' */
import { solveStart } from './replica.js';
import { BLOCKED, Item, Wall } from './state.js';

/**
 * One of the catalogue's `formats`.
 * @typedef {{name: string, title: string, extension: string, doubles: boolean, drops: string[],
 *   shapes: string[], options: string[], size?: number[]}} Format
 */

/** @type {Record<string, string>} */
const DROPPED = {
  costs: 'costs',
  moves: 'diagonal moves',
  rooms: 'rooms',
  loot: 'loot',
  ends: 'start and goals',
};
/** @type {Record<string, string>} */
const CHANGED = {
  blocked: 'Blocked cells become walled-in ones.',
  mask: 'Cells outside the mask become blocked ones.',
};

/** @param {Scene} scene */
function hasThinWalls({ state: { walls, terrain, width } }) {
  /** @param {number} cell */
  const open = (cell) => cell < terrain.length && terrain[cell] !== BLOCKED;
  return walls.some(
    (sides, cell) =>
      open(cell) &&
      ((sides & Wall.east && (cell + 1) % width > 0 && open(cell + 1)) ||
        (sides & Wall.south && open(cell + width))),
  );
}

/**
 * What the finished maze has, by the names of a format's `drops`. While it is being built, what
 * its spec may yet add counts too.
 * @param {Scene} scene @returns {Record<string, boolean>}
 */
export function featuresOf(scene) {
  const { hello, state } = scene;
  const coming = hello.phases.filter(({ to }) => to > state.position).map(({ name }) => name);
  const edits = coming.includes('edits') ? (hello.spec.maze.edits ?? '') : '';
  /** @param {string} name @param {RegExp} edit */
  const comes = (name, edit) => coming.includes(name) || edit.test(edits);
  const has = (/** @type {number} */ item) => state.items.some((items) => items & item);
  return {
    costs: comes('terrain', /cost|terrain/) || state.terrain.some((cost) => cost > 1),
    moves: hello.maze.moves === 8,
    rooms: comes('rooms', /rooms/) || has(Item.room),
    loot: comes('loot', /loot/) || has(Item.loot),
    ends: true,
    blocked: state.terrain.includes(BLOCKED),
    mask: has(Item.absent),
    thin: state.position < solveStart(hello) || hasThinWalls(scene),
  };
}

/**
 * @param {Format} format @param {Scene['hello']['maze']} maze @param {Record<string, boolean>} features
 * @returns {{refused: boolean, text: string}}
 */
export function warningOf({ shapes, size, doubles, drops }, maze, features) {
  const { width, height, shape = 'square' } = maze;
  if (!shapes.includes(shape))
    return { refused: true, text: 'It cannot hold cells of this shape.' };
  if (size && String(size) !== String([width, height]))
    return { refused: true, text: `It holds only ${size.join('×')}.` };
  const lost = drops.filter((name) => features[name]);
  const dropped = lost.flatMap((name) => DROPPED[name] ?? []);
  const grows = doubles && features.thin && shape === 'square';
  const sentences = [
    ...(grows ? [`Walls become squares: ${2 * width + 1}×${2 * height + 1}.`] : []),
    ...(dropped.length > 0 ? [`Drops ${dropped.join(', ')}.`] : []),
    ...lost.flatMap((name) => CHANGED[name] ?? []),
  ];
  return { refused: false, text: sentences.join(' ') || 'Keeps everything.' };
}
