// Script time per frame while the page shows a large maze. A frame is charged with all the
// script that ran since the last one: stream messages, input events and drawing.
// Usage: node tests/bench/frames.js [square|hex|triangle|circle]
import { launch, Viewer } from '../browser/support.js';
import { eventually, startServer } from '../support/server.js';

/** A million squares, and 100,000 of the others. */
const SIZES = {
  square: 'width=1000&height=1000',
  hex: 'width=294&height=340',
  triangle: 'width=416&height=240',
  circle: 'height=184',
};
const [shape = 'square'] = process.argv.slice(2);
const QUERY = `shape=${shape}&${SIZES[shape]}&seed=1&loops=0.3&solvers=dfs,bfs,astar&paused=true`;
const SCENE_MS = 4000;
const TARGET_MS = 8;
const SCRIPT_EVENTS = ['FireAnimationFrame', 'FunctionCall', 'RunMicrotasks'];

const scriptEvents = (trace) =>
  JSON.parse(trace)
    .traceEvents.filter(({ ph, name }) => ph === 'X' && SCRIPT_EVENTS.includes(name))
    .sort((a, b) => a.ts - b.ts);

/** The script time of each frame, in ms: `dur` by the clock, `tdur` in CPU time. */
function frameTimes(events, clock) {
  const frames = [];
  let spent = 0;
  let coveredUntil = 0;
  for (const event of events) {
    if (event.ts < coveredUntil) continue;
    coveredUntil = event.ts + event.dur;
    spent += (event[clock] ?? 0) / 1000;
    if (event.name !== 'FireAnimationFrame') continue;
    frames.push(spent);
    spent = 0;
  }
  return frames.sort((a, b) => a - b);
}

const quantile = (times, share) => Number(times[Math.floor(share * (times.length - 1))].toFixed(1));

const server = await startServer();
const browser = await launch();

const viewer = await Viewer.open(browser, `${server.url}/?${QUERY}`);
const { mouse } = viewer.page;
const { maze, phases, default_speed: defaultSpeed, step_count: stepCount } = await viewer.hello();

const solve = phases.at(-1);
const extent = await viewer.read(({ session }) => session.scene.state.lattice.extent);
const middle = await viewer.screenAt([extent.width / 2, extent.height / 2], 1);

/** Repeats `act` for a few seconds, with the run playing from `position`. */
async function measure(position, speed, act) {
  await viewer.seek(Math.round(position));
  await eventually(() => viewer.read((app) => app.painter.paint(app.session.scene, app.canvases)));
  await viewer.read(({ player }, perSecond) => {
    player.setSpeed(perSecond);
    player.toggle();
  }, speed);
  await browser.startTracing(viewer.page, { categories: ['devtools.timeline'] });
  const end = Date.now() + SCENE_MS;
  for (let turn = 0; Date.now() < end; turn++) await act(turn);
  const events = scriptEvents(String(await browser.stopTracing()));
  const [cpu, wall] = [frameTimes(events, 'tdur'), frameTimes(events, 'dur')];
  return {
    frames: cpu.length,
    'median ms': quantile(cpu, 0.5),
    'p95 ms': quantile(cpu, 0.95),
    'worst ms': quantile(cpu, 1),
    'p95 by the clock': quantile(wall, 0.95),
    'longest task ms': Math.round(Math.max(...events.map(({ tdur = 0 }) => tdur)) / 1000),
  };
}

const watch = () => viewer.page.waitForTimeout(100);
const zoom = (turn) =>
  mouse.wheel(0, Math.floor(turn / 40) % 2 ? 60 : -60).then(() => viewer.page.waitForTimeout(10));
const pan = (turn) =>
  mouse.move(middle[0] + 150 * Math.sin(turn / 9), middle[1] + 150 * Math.cos(turn / 9));

const early = solve.from + (solve.to - solve.from) / 10;

const scenes = {};
scenes['building'] = await measure(solve.from / 4, defaultSpeed, watch);
scenes['racing'] = await measure(early, defaultSpeed, watch);
const rushed = await measure(1, stepCount, watch);
await mouse.move(...middle);
scenes['zooming while racing'] = await measure(early, defaultSpeed, zoom);
// To 50 cells across.
await viewer.read((app, factor) => (app.zoom(0), app.zoom(factor)), extent.width / 50);
await mouse.down();
scenes['panning while racing'] = await measure(early, defaultSpeed, pan);

// At that speed the page gets snapshots, and draws nothing until one is whole.
console.table({ ...scenes, 'the whole run in a second': rushed });
const worst = Math.max(...Object.values(scenes).map((scene) => scene['p95 ms']));
console.log(
  `Script CPU time per frame at ${maze.open_cells} cells of shape ${shape}, 3 lanes, ${defaultSpeed} steps/s: p95 ${worst} ms in the worst scene, and ${rushed['p95 ms']} ms at the top speed (target: under ${TARGET_MS})`,
);
await viewer.close();
await Promise.all([browser.close(), server.stop()]);
