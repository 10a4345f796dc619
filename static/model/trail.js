/** @import { Spec } from './types.js' */
import { withoutLastEntry } from './spec.js';

const LONGEST = 200;

/** @param {Spec | undefined} spec */
const keyOf = (spec) =>
  spec && JSON.stringify([spec.maze, ...spec.solvers].map((part) => Object.entries(part).sort()));

/** @param {Spec} spec @returns {Spec | undefined} */
const parentOf = (spec) =>
  spec.maze.edits ? { ...spec, maze: withoutLastEntry(spec.maze) } : undefined;

/**
 * The specs that Undo and Redo walk through, each one change from the last. Our place among them
 * is found from what the server shows, so it cannot run ahead of the server, and it follows a
 * second device. Before the first of them, Undo goes on through that spec's list of edits.
 */
export class Trail {
  /** @param {{specs?: Spec[], at?: number}} saved as `JSON.stringify` gave it */
  constructor({ specs = [], at = 0 } = {}) {
    this.specs = specs;
    this.at = at;
  }

  get back() {
    const here = this.specs[this.at];
    return this.specs[this.at - 1] ?? (here && parentOf(here));
  }

  /** @returns {Spec | undefined} */
  get forward() {
    return this.specs[this.at + 1];
  }

  /** Adds the result of a change. @param {Spec} spec */
  extend(spec) {
    if (keyOf(spec) === keyOf(this.specs[this.at])) return;
    this.specs = [...this.specs.slice(0, this.at + 1), spec].slice(-LONGEST);
    this.at = this.specs.length - 1;
  }

  /**
   * Finds our place after anything else: an Undo or Redo, a reload, another device's change.
   * @param {Spec} spec @param {1 | -1} way in which to look first, since a spec can come twice
   */
  find(spec, way = -1) {
    const key = keyOf(spec);
    const near = [this.at, this.at + way, this.at - way, ...this.specs.keys()];
    const place = near.find((index) => keyOf(this.specs[index]) === key);
    if (place !== undefined) {
      this.at = place;
    } else if (this.at === 0 && keyOf(this.back) === key) {
      this.specs.unshift(spec);
    } else if (this.specs.length > 0 && keyOf(parentOf(spec)) === keyOf(this.specs[this.at])) {
      this.extend(spec);
    } else {
      // How it came about is unknown, and one Undo must not take back many changes.
      this.specs = [spec];
      this.at = 0;
    }
  }
}
