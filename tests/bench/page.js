// What the page costs a phone: real Chromium, behind a proxy that counts bytes and throttles them.
// Usage: node tests/bench/page.js [visits] [run] [slow] [back] [seek]
import { launch, PHONE, Viewer } from '../browser/support.js';
import { Network } from '../support/network.js';
import { eventually, startServer } from '../support/server.js';

const SLOW_PLAY_MS = 20000;
const VISITS = 5;

const server = await startServer();
const browser = await launch();
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const rows = [];
const report = (work, measured, target) => rows.push({ work, measured, target });
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

/** A paused run of three lanes, and a phone that follows it. */
async function follow(side, network) {
  const maze = { width: side, height: side, seed: 1, loops: 0.3 };
  const body = { maze, solvers: ['dfs', 'bfs', 'astar'], playback: { paused: true } };
  const run = (await server.api('POST', '/runs', body)).json;
  const host = { authorization: `Bearer ${run.host_token}` };
  const command = async (playback) =>
    (await server.api('PATCH', `/runs/${run.id}`, { playback }, host)).json.playback;
  const phone = await Viewer.open(browser, network.url + run.url, PHONE);
  const reaches = (position, whole = false) =>
    eventually(() =>
      phone.read(
        ({ session: { scene } }, [at, values]) =>
          scene.state.position === at && !(values && scene.state.sketch),
        [position, whole],
      ),
    );
  return { run, command, phone, reaches };
}

async function bytesOf(network, work) {
  const before = network.down.bytes;
  await work();
  return network.down.bytes - before;
}

/** Runs in the page: notes the frame in which a pane first exists. */
function noteFirstFrame() {
  globalThis.firstFrame = new Promise((resolve) => {
    const look = () =>
      document.querySelector('.pane canvas')
        ? resolve(performance.now())
        : requestAnimationFrame(look);
    look();
  });
}

async function stepBack(network, side) {
  const { run, command, phone, reaches } = await follow(side, network);
  await command({ position: run.phases.at(-1).from, paused: false });
  await sleep(2000);
  const { position } = await command({ paused: true });
  await reaches(position, true);
  const costs = [];
  for (let back = 1; back <= 20; back++) {
    const step = async () => {
      await command({ position: position - back });
      await reaches(position - back, true);
    };
    costs.push(await bytesOf(network, step));
  }
  report(`The dearest of 20 steps back on ${side}×${side}`, kilobytes(Math.max(...costs)), '1 KB');
  await phone.close();
}

const WORKS = {
  async visits(network) {
    Object.assign(network, { roundTripMs: 150, bytesPerSecond: 1.6e6 / 8 });
    const path = '/?width=21&height=21&seed=1&loops=0.3&paused=true';
    const results = [];
    for (let count = 0; count < VISITS; count++) {
      const context = await browser.newContext(PHONE);
      await context.addInitScript(noteFirstFrame);
      async function visit() {
        const page = await context.newPage();
        network.requests = [];
        let ms;
        const bytes = await bytesOf(network, async () => {
          await page.goto(network.url + path, { waitUntil: 'commit' });
          ms = await page.evaluate(() => globalThis.firstFrame);
          await sleep(1000);
        });
        await page.close();
        return { ms, bytes, requests: network.requests };
      }
      results.push([await visit(), await visit()]);
      await context.close();
    }
    const [first, second] = results.sort(([a], [b]) => a.ms - b.ms)[VISITS >> 1];
    console.log(first.requests);
    report(
      'First visit, with its websocket',
      `${first.requests.length}; ${kilobytes(first.bytes)}`,
      '8; 70 KB',
    );
    report('To the first frame, 150 ms and 1.6 Mbit/s', seconds(first.ms), '1.2 s');
    report('Second visit: requests', second.requests.length, 3);
  },

  async run(network) {
    const { run, command, phone, reaches } = await follow(100, network);
    const bytes = await bytesOf(network, async () => {
      await command({ paused: false });
      await reaches(run.step_count, true);
    });
    report('A whole 100×100 run', kilobytes(bytes), '550 KB');
    await phone.close();
  },

  async slow(network) {
    const { run, command, phone, reaches } = await follow(200, network);
    network.bytesPerSecond = 100_000;
    const { speed } = await command({ paused: false });
    const began = performance.now();
    let worst = 0;
    const playMs = Math.min(SLOW_PLAY_MS, (950 * run.step_count) / speed);
    while (performance.now() - began < playMs) {
      const shownMs = (1000 * (await phone.position())) / speed;
      worst = Math.max(worst, performance.now() - began - shownMs);
      await sleep(50);
    }
    const { position } = await command({ paused: true });
    const paused = performance.now();
    await reaches(position);
    const drawn = performance.now() - paused;
    await reaches(position, true);
    report('200×200 on 100 KB/s: worst lag', seconds(worst), '3 s');
    report('… the right picture after a pause', seconds(drawn), '4 s');
    report('… with every cell’s values', seconds(performance.now() - paused), '');
    await phone.close();
  },

  async back(network) {
    for (const side of [100, 300]) await stepBack(network, side);
  },

  async seek(network) {
    const { run, command, phone, reaches } = await follow(1000, network);
    const bytes = await bytesOf(network, async () => {
      await command({ position: 'end' });
      await phone.shows('#notice-text', /\d%/);
      await reaches(run.step_count, true);
    });
    report('A seek to the end of 1000×1000', kilobytes(bytes), '6000 KB');
    await phone.close();
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WORKS)) {
  const network = await Network.before(server.url);
  await WORKS[name](network);
  network.stop();
}
console.table(rows);
await Promise.all([browser.close(), server.stop()]);
