// The documents of talks and rounds. docs/hall.md defines them.

/** @import { MazeSpec, Point, SolverSpec } from '../model/types.js' */

/** @typedef {{kind: 'next-cell' | 'winner' | 'walk', lane?: number, fog?: boolean}} Question */

/**
 * @typedef {object} Slide
 * @property {string} [title]
 * @property {string} [caption]
 * @property {MazeSpec} maze
 * @property {SolverSpec[]} solvers
 * @property {number | 'end'} [position]
 * @property {boolean} [paused]
 * @property {number} [speed]
 * @property {number} [lane] the one that is explained
 * @property {Question} [question]
 */

/** @typedef {{title?: string, slides: Slide[], mazes?: Record<string, object>}} Talk */

/** @typedef {{name: string, time_ms: number, at?: Point, lane?: number, cost?: number, moves?: number}} Entry */
/** @typedef {{title: string, cost: number | null, explored: number, seen: string}} Search */

/**
 * @typedef {object} Results
 * @property {number} right
 * @property {{at: Point, lane: number, count: number, right: boolean}[]} tally
 * @property {Entry[]} leaders
 * @property {{why: string, cells: Point[], lanes: number[], expanded: (number | null)[],
 *   best_cost: number, searches: Search[]}} solution
 */

/** @typedef {Question & Partial<Results> & {round: number, open: boolean, players: number,
 *   trace: string, position: number, slide?: number, elapsed_ms?: number}} Round */

/** @typedef {{players: number, walking?: number, cells?: [number, number, number][]}} Crowd */

export {};
