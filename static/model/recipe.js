// The recipe that follows from a change to one part of it. Nothing here alters its arguments.

/** @import { Algorithm, Catalogue, Hello, MazeSpec } from './types.js' */
import { Lattice } from './lattice.js';
import { randomSeed, without } from './spec.js';

/** These belong to one particular maze, and would spoil another. */
export const PARTICULAR = ['id', 'base', 'edits', 'start', 'goals'];
/** It runs on every shape and mask. */
export const USUAL_GENERATOR = 'backtracker';

/** @param {Catalogue} catalogue @param {MazeSpec} maze */
export const generatorOf = ({ generators }, maze) =>
  generators.find(({ name }) => name === maze.generator);

/** Why a generator cannot make this maze, in two words; or ''. @param {Algorithm} generator @param {MazeSpec} maze */
export function refusalOf({ shapes, masks }, { shape = 'square', mask }) {
  if (shapes && !shapes.includes(shape)) return 'squares only';
  return mask && masks === false ? 'no masks' : '';
}

/** The recipe for a new maze like this one. @param {MazeSpec} maze @param {Hello} hello @returns {MazeSpec} */
export function afresh(maze, { maze: { width, height, shape } }) {
  const size = shape ? { width, height, shape } : { width, height };
  return { generator: USUAL_GENERATOR, ...size, seed: randomSeed(), ...without(maze, PARTICULAR) };
}

/** The old generator's own options go with it. @param {Catalogue} catalogue @param {MazeSpec} maze @param {string} generator */
export function withGenerator(catalogue, maze, generator) {
  const own = generatorOf(catalogue, maze)?.options ?? [];
  return {
    ...without(
      maze,
      own.map(({ name }) => name),
    ),
    generator,
  };
}

/** Changes the generator if it would refuse the recipe. @param {Catalogue} catalogue @param {MazeSpec} maze */
export function buildable(catalogue, maze) {
  const generator = generatorOf(catalogue, maze);
  return generator && refusalOf(generator, maze)
    ? withGenerator(catalogue, maze, USUAL_GENERATOR)
    : maze;
}

/** So many cells of a shape as make a drawing of about this size.
 * @param {string} shape @param {{width: number, height: number}} extent */
export function sizeFor(shape, extent) {
  if (shape === 'circle')
    return { height: Math.ceil((Math.max(extent.width, extent.height) + 1) / 2) };
  // On the other shapes the drawing grows evenly with the cells.
  const [two, three] = [2, 3].map(
    (cells) => new Lattice({ width: cells, height: cells, shape }).extent,
  );
  /** @param {'width' | 'height'} side */
  const cells = (side) =>
    Math.max(Math.round(2 + (extent[side] - two[side]) / (three[side] - two[side])), 1);
  return { width: cells('width'), height: cells('height') };
}

/** @param {MazeSpec} maze @param {string} shape @param {{width: number, height: number}} extent @returns {MazeSpec} */
export function withShape(maze, shape, extent) {
  const rest = without(maze, shape === 'square' ? ['width'] : ['width', 'moves']);
  return { ...rest, shape, ...sizeFor(shape, extent) };
}
