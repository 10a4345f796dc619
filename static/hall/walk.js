// Walking the maze, the crowd that does so, and where it went beside the solvers.

/** @import { Scene } from '../model/replica.js' */
/** @import { Point } from '../model/types.js' */
/** @import { App } from '../ui/app.js' */
/** @import { Part, Screen } from './screen.js' */
/** @import { Search } from './types.js' */
import { drawEnds } from '../draw/markers.js';
import { counted, number } from '../model/format.js';
import { element, setText } from '../ui/dom.js';
import { Board } from './board.js';
import { centreOf } from './ground.js';
import { drawBearings, drawCrowd, drawFog, drawHeat, drawTrek } from './marks.js';
import { figure, leaderboard, seconds, stopwatch, verdict } from './screen.js';
import { Trek } from './trek.js';
import { listenForPushes, pushOfKey } from './walk-input.js';

/** In CSS pixels. On a maze that would have smaller cells, the view follows the walker. */
const SMALLEST_CELL = 22;

/**
 * @typedef {object} Walking
 * @property {Trek} trek
 * @property {boolean} fog
 * @property {() => number} elapsed in milliseconds
 * @property {() => void} moved
 * @property {() => string} [remark] in place of the instructions
 */

/** @param {App} app @param {Walking} walking @returns {Screen} */
export function walkerScreen(app, { trek, fog, elapsed, moved, remark }) {
  const board = new Board(app, 'The maze. Arrow keys walk.');
  const [cost, time] = [figure('cost'), figure('time')];
  const status = verdict('', 'quiet');
  const advice = matchMedia('(pointer: coarse)').matches ? 'Swipe or drag anywhere on the maze.' : 'Use the arrow keys, or drag. Q, E, Z and C go diagonally.';
  /** @type {Point} */
  let place = [0, 0];
  /** @param {Point} way */
  const push = (way) => {
    if (trek.push(way)) moved();
    app.redraw();
  };
  listenForPushes(board, push, () => place);
  return {
    title: 'Walk to the star',
    boards: [board.root],
    words: [element('div', { className: 'figures' }, cost.root, time.root), status],
    takeKey(event) {
      const way = pushOfKey(event);
      if (way) push(way);
      return Boolean(way);
    },
    render(scene) {
      place = centreOf(scene.state, trek.at);
      cost.set(number(trek.cost));
      time.set(stopwatch(elapsed()));
      setText(status, remark?.() || `${advice} The cheapest walk wins.`);
      status.classList.toggle('quiet', !trek.finished);
      board.draw(scene, (pen, palette) => {
        if (fog) drawFog(pen, palette, scene, trek.seen);
        drawBearings(pen, palette, scene.hello.maze.goals);
        drawTrek(pen, palette, scene, trek);
      }, () => board.closeIn(SMALLEST_CELL, place));
    },
  };
}

/** @param {Part} part @returns {Screen} */
function crowdScreen({ app, round }) {
  const { news } = app;
  const board = new Board(app, 'Where everyone is');
  const figures = ['walking', 'finished', 'time'].map((meaning) => figure(meaning));
  return {
    title: round.fog ? 'Walk to the star, through the fog' : 'Walk to the star',
    boards: [board.root],
    words: [element('div', { className: 'figures' }, ...figures.map(({ root }) => root))],
    render(scene) {
      const values = [number(news.crowd?.walking ?? 0), number(news.players), stopwatch(performance.now() - news.openedAt)];
      figures.forEach(({ set }, index) => set(values[index]));
      board.draw(scene, (pen, palette) => {
        // Everyone can see this screen, so in fog it shows no walls.
        if (round.fog) drawFog(pen, palette, scene, []);
        drawCrowd(pen, palette, news.crowd?.cells ?? []);
      });
    },
  };
}

/**
 * Where people went, beside what each search explored.
 * @param {App} app @param {Scene} scene @param {Search[]} searches
 * @param {{title: string, facts: string, counts: {at: Point, count: number}[]}} people
 * @returns {Pick<Screen, 'boards' | 'render'>}
 */
export function comparison(app, { state }, searches, people) {
  const pictures = [
    people,
    ...searches.map(({ title, cost, explored, seen }) => ({
      title,
      facts: `${cost === null ? 'No path' : `Cost ${number(cost)}`} · ${counted(explored, 'cell')}`,
      counts: [...seen].flatMap((letter, cell) => (letter === 'e' ? [{ at: state.pointOf(cell), count: 1 }] : [])),
    })),
  ].map(({ title, facts, counts }) => {
    const board = new Board(app, `${title}: ${facts}`);
    board.caption.append(element('b', {}, title), ' ', element('span', { className: 'muted' }, facts));
    return { board, counts };
  });
  return {
    boards: pictures.map(({ board }) => board.root),
    render(scene) {
      pictures.forEach(({ board, counts }, index) =>
        board.draw(scene, (pen, palette) => {
          drawHeat(pen, counts, index === 0 ? palette.css.path : palette.css['explored-far']);
          drawEnds(pen, scene.hello.maze, palette);
        }),
      );
    },
  };
}

/** @param {number} cost @param {number} best */
export const judged = (cost, best) =>
  cost <= best + 0.005 ? verdict(`✓ Cost ${number(cost)}: no path is cheaper`, 'good') : verdict(`Your walk cost ${number(cost)}; the best costs ${number(best)}`);

/** @param {Part} part @param {Scene} scene @returns {Screen} */
function resultsScreen({ app, round, entrant }, scene) {
  const { players, right = 0, tally = [], leaders = [], solution } = round;
  const { best_cost: best = 0, searches = [] } = solution ?? {};
  const own = entrant?.play.accepted;
  const each = tally.reduce((sum, { count }) => sum + count, 0) / (players || 1);
  const ours = own ? judged(own.cost ?? 0, best) : verdict('No finish of yours was counted.', 'quiet');
  return {
    title: 'Where the hall went',
    words: [
      ...(entrant ? [ours] : []),
      element('div', { className: 'figures' }, figure('finished', number(players)).root, figure(`at the best cost, ${number(best)}`, number(right)).root),
      ...leaderboard('Leaders, by cost and time', leaders, own),
    ],
    ...comparison(app, scene, searches, { title: 'The hall', facts: players > 0 ? `${counted(Math.round(each), 'cell')} each` : 'Nobody finished', counts: tally }),
  };
}

/** @param {Part} part @param {Scene} scene @returns {Screen} */
export function walkScreen(part, scene) {
  const { app, round, entrant } = part;
  const { session, news } = app;
  if (!round.open) return resultsScreen(part, scene);
  if (!entrant) return crowdScreen(part);
  const trek = new Trek(() => session.scene ?? scene, entrant.play.cells);
  const moved = () => entrant.walk(trek.cells);
  moved();
  return walkerScreen(app, {
    trek,
    fog: Boolean(round.fog),
    moved,
    elapsed: () => entrant.play.accepted?.time_ms ?? performance.now() - news.openedAt,
    remark() {
      const { accepted } = entrant.play;
      if (accepted) return `✓ You are there, ${accepted.name}: cost ${number(accepted.cost)} in ${seconds(accepted.time_ms)}.`;
      if (entrant.refusal) return `Not counted: ${entrant.refusal}.`;
      if (session.status === 'reconnecting') return `No connection. ${trek.finished ? 'Your' : 'Walk on: your'} moves will be sent when there is one.`;
      return trek.finished ? 'Sending…' : '';
    },
  });
}
