// Changes to a spec, and its form as a query. Nothing here alters its arguments.

/** @import { MazeSpec, PlaybackChange, SolverSpec, Spec } from './types.js' */

export const randomSeed = () => String(Math.floor(Math.random() * 1e6));

/** Whether it is a user's own search or mouse, which only a run can hold. @param {SolverSpec} solver */
export const isLog = (solver) => solver.name === 'log' || solver.name === 'mouse';

/**
 * @template {object} T
 * @param {T} object @param {string[]} names
 * @returns {T} a copy that lacks those members
 */
export function without(object, names) {
  const kept = Object.entries(object).filter(([name]) => !names.includes(name));
  return /** @type {T} */ (Object.fromEntries(kept));
}

/** The same maze as a recipe, so that it can take options and edits. @param {MazeSpec} maze */
export function asRecipe(maze) {
  return maze.id ? { ...without(maze, ['id']), base: maze.id, seed: randomSeed() } : maze;
}

/**
 * Adds one entry to the list. Its edits are parted by spaces and entries by `;`, so that wherever
 * the list goes, Undo knows what was done in one stroke.
 * @param {MazeSpec} maze @param {string[]} edits @returns {MazeSpec}
 */
export function withEntry(maze, edits) {
  return { ...asRecipe(maze), edits: [maze.edits, edits.join(' ')].filter(Boolean).join(';') };
}

/** @param {MazeSpec} maze @returns {MazeSpec} */
export function withoutLastEntry(maze) {
  const edits = maze.edits?.split(';').slice(0, -1).join(';');
  return edits ? { ...maze, edits } : without(maze, ['edits']);
}

/** Whether the server's spec is what it makes of the one sent. @param {Spec} echo @param {Spec} sent */
export function echoes(echo, sent) {
  /** @type {(whole: Record<string, any>, part: Record<string, any>) => boolean} */
  const holds = (whole, part) =>
    Object.entries(part).every(
      ([name, value]) => !(name in whole) || String(whole[name]) === String(value),
    );
  return (
    echo.maze.edits === sent.maze.edits &&
    echo.maze.id === sent.maze.id &&
    holds(echo.maze, sent.maze) &&
    echo.solvers.length === sent.solvers.length &&
    sent.solvers.every((solver, lane) => holds(echo.solvers[lane], solver))
  );
}

/** @param {MazeSpec} maze */
export function mazeQuery({ id, goals = [], ...options }) {
  const query = new URLSearchParams(id ? { maze: id } : {});
  for (const [name, value] of Object.entries(options)) query.set(name, String(value));
  for (const goal of goals) query.append('goal', String(goal));
  return query;
}

/** A query cannot hold a user's log, so those lanes are left out. @param {Spec} spec */
export function specQuery({ maze, solvers }) {
  const query = mazeQuery(maze);
  const labels = solvers
    .filter((solver) => !isLog(solver))
    .map(({ name, ...options }) =>
      [name, ...Object.entries(options).map((option) => option.join('='))].join(':'),
    );
  if (labels.length > 0) query.set('solvers', labels.join(','));
  return query;
}

/** Leaves alone the punctuation that a query allows, so links stay short. @param {URLSearchParams} query */
export function queryText(query) {
  return query.toString().replace(/%(2C|3A|3B|3D)/g, decodeURIComponent);
}

/** @param {URLSearchParams} query @param {PlaybackChange} playback */
export function withPlayback(query, playback) {
  for (const [name, value] of Object.entries(playback)) {
    if (value !== undefined) query.set(name, String(value));
  }
  return query;
}
