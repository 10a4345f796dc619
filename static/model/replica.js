/** @import { Hello, SnapshotPart, Step } from './types.js' */
import { Journal } from './journal.js';
import { applySnapshotPart } from './snapshot.js';
import { State } from './state.js';

/** @typedef {{hello: Hello, state: State}} Scene */

/**
 * The page's copy of a trace, kept from the stream's messages. The old scene stays on show until
 * a snapshot is complete, so an edit or a seek never flashes a blank maze.
 */
export class Replica {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Journal | null} */
  journal = null;
  /** While true, steps that arrive are held: the viewer has stepped back through the journal. */
  lingering = false;
  /** @type {Hello | null} */
  #announced = null;
  /** Snapshots are built in this state, which then trades places with the scene's. @type {State | null} */
  #spare = null;

  /** How much of a snapshot has come, while one is coming. @type {number | null} */
  progress = null;

  /** Whether the server counts from a position that we could not go back to. */
  #adrift = false;

  /** @param {Hello} hello */
  takeHello(hello) {
    this.#adrift = false;
    this.#announced = hello;
    this.progress = null;
    if (this.scene?.hello.trace === hello.trace) this.scene = { hello, state: this.scene.state };
    else this.lingering = false;
  }

  /** @param {SnapshotPart} part */
  takeSnapshot(part) {
    const hello = this.#announced;
    if (!hello) return;
    const { width, height, shape = 'square' } = hello.maze;
    const spare = this.#spare;
    const fits =
      spare?.width === width &&
      spare.height === height &&
      spare.lattice.shape === shape &&
      spare.lanes.length === hello.lanes.length;
    const state = fits ? spare : new State(width, height, hello.lanes.length, shape);
    this.#spare = state;
    applySnapshotPart(state, part);
    this.progress = part.part < part.parts ? part.part / part.parts : null;
    if (this.progress !== null) return;
    this.lingering = this.#adrift = false;
    this.#spare = this.scene?.state ?? null;
    this.scene = { hello, state };
    this.journal = new Journal(state);
  }

  /**
   * @param {{from: number, steps: Step[]}} message
   * @returns {boolean} false if the steps do not follow those held
   */
  takeSteps({ from, steps }) {
    if (this.#adrift) return true;
    if (this.journal?.end !== from) return false;
    this.progress = null;
    this.journal.hold(steps);
    if (!this.lingering) this.journal.moveTo(this.journal.end);
    return true;
  }

  /** Forgets the steps after a position. @param {number} position
   * @returns {boolean} false if we must now ask for a snapshot */
  rewind(position) {
    const { journal } = this;
    this.progress = null;
    if (this.#adrift) return true;
    this.#adrift = !journal?.reaches(position);
    if (!journal || this.#adrift) return false;
    if (!this.lingering || position < journal.state.position) journal.moveTo(position);
    journal.future.length = position - journal.state.position;
    return true;
  }
}

/** The position at which the maze is finished and the race begins. @param {Hello} hello */
export function solveStart(hello) {
  return hello.phases.find((phase) => phase.name === 'solve')?.from ?? hello.step_count;
}

/** The phase of the step that led to the scene's position. @param {Scene} scene */
export function phaseOf({ hello, state }) {
  return hello.phases.find((phase) => state.position <= phase.to)?.name ?? 'solve';
}
