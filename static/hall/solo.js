// "Walk it" on a page of one's own: the same walk, against the solvers in the race.

/** @import { Scene } from '../model/replica.js' */
/** @import { App } from '../ui/app.js' */
/** @import { Screen } from './screen.js' */
import { counted, number } from '../model/format.js';
import { laneTitles } from '../model/lanes.js';
import { solveStart } from '../model/replica.js';
import { isExplored } from '../model/state.js';
import { element } from '../ui/dom.js';
import { figure, seconds } from './screen.js';
import { Trek } from './trek.js';
import { comparison, judged, walkerScreen } from './walk.js';

/** More pictures than this would each be too small to read. */
const MOST_RIVALS = 5;

/** @param {App} app */
const subjectOf = ({ session, news }) => String([session.run?.id, session.agreed?.trace, news.slide]);

export class Solo {
  fog;
  #app;
  #trace;
  #before;
  #subject;
  /** @type {Trek | null} */
  #trek = null;
  #startedAt = 0;
  #finishedAt = 0;

  /** Throws if there is nothing to walk. @param {App} app @param {Scene} scene @param {boolean} fog */
  constructor(app, { hello }, fog) {
    if (hello.best_cost === null) throw new Error('There is nothing to walk: no goal can be reached from the start.');
    if (hello.best_cost === 0) throw new Error('There is nothing to walk: the start is a goal.');
    this.#app = app;
    this.#trace = hello.trace;
    this.#before = Math.max(app.player.position, solveStart(hello));
    this.#subject = subjectOf(app);
    this.fog = fog;
    // At the end the maze is whole, and each lane holds all that it explored.
    app.player.seek(hello.step_count);
  }

  /** @param {Scene} scene */
  isReady({ hello, state }) {
    return hello.trace === this.#trace && state.position === hello.step_count;
  }

  /** The page has gone on to something else, by a clicker or the browser's Back button. */
  get outdated() {
    return subjectOf(this.#app) !== this.#subject;
  }

  get finished() {
    return this.#finishedAt > 0;
  }

  /** @param {boolean} fog */
  restart(fog) {
    this.fog = fog;
    this.#trek = null;
    this.#startedAt = this.#finishedAt = 0;
  }

  leave() {
    this.#app.player.seek(this.#before);
  }

  /** @param {Scene} scene @returns {Screen} */
  screen(scene) {
    const trek = (this.#trek ??= new Trek(() => this.#app.session.scene ?? scene));
    const elapsed = () => this.#startedAt && (this.#finishedAt || performance.now()) - this.#startedAt;
    if (this.finished) return this.#results(scene, trek, elapsed());
    const moved = () => {
      this.#startedAt ||= performance.now();
      if (trek.finished) this.#finishedAt = performance.now();
    };
    return walkerScreen(this.#app, { trek, fog: this.fog, elapsed, moved });
  }

  /** @param {Scene} scene @param {Trek} trek @param {number} time @returns {Screen} */
  #results(scene, trek, time) {
    const { hello, state } = scene;
    const titles = laneTitles(hello);
    const searches = hello.lanes.slice(-MOST_RIVALS).map((lane) => {
      const index = hello.lanes.indexOf(lane);
      const seen = Array.from(state.lanes[index].seen, (letter) => (isExplored(letter) ? 'e' : '.')).join('');
      return { title: titles[index], cost: lane.cost, explored: lane.explored, seen };
    });
    const counts = [...trek.visited].map((cell) => ({ at: state.pointOf(cell), count: 1 }));
    const facts = `Cost ${number(trek.cost)} · ${counted(counts.length, 'cell')}`;
    return {
      title: 'You against the solvers',
      words: [
        judged(trek.cost, hello.best_cost ?? 0),
        element('div', { className: 'figures' }, figure('moves', number(trek.cells.length)).root, figure('time', seconds(time)).root),
      ],
      ...comparison(this.#app, scene, searches, { title: 'You', facts, counts }),
    };
  }
}
