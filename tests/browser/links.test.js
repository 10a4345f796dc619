// Addresses that people send, keep and reload.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Network } from '../support/network.js';
import { startServer } from '../support/server.js';
import { becomes, eventually, FINISHED, launch, visit } from './support.js';

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path) => visit(t, browser, server.url + path);
const FIELD = '/?generator=empty&width=3&height=1&seed=1&solvers=bfs&position=end&paused=true';
const link = (viewer, name) => eventually(() => viewer.page.locator(`#${name}-link`).inputValue());

async function newRun() {
  const body = { maze: { width: 5, height: 5 }, playback: { position: 9, paused: true } };
  return (await server.api('POST', '/runs', body)).json;
}

test('what other sites add to a link is left out, and a run’s link may end in a slash', async (t) => {
  const viewer = await open(t, `${FINISHED}&utm_source=mail&fbclid=1`);
  assert.equal((await viewer.hello()).maze.width, 9);
  await viewer.goto(`${server.url}${FINISHED}&course=12`);
  await viewer.shows('#toast', /course/);
  await becomes(() => viewer.read(({ session }) => session.scene?.hello.maze.width), 9);
  await viewer.goto(`${server.url}${(await newRun()).url}/?fbclid=1`);
  await becomes(viewer.position, 9);
  await viewer.goto(`${server.url}${(await newRun()).url}).`);
  await becomes(viewer.position, 9);
});

test('a log’s link stays as sent, and permanent links and copies keep the log', async (t) => {
  const student = await open(t, FIELD);
  const check = (log) =>
    student.swap(async () => {
      await student.drop('run.log', log);
      await student.press('Check it');
    });
  const { trace } = await check('0,0\n1,0\n2,0\n');
  const sent = student.page.url();
  await student.goto();
  const { lanes } = await student.swap(() => student.press('Add loot'));
  assert.equal(lanes[0].check.ok, true);
  const wrong = await check('0,0\n2,0\n');
  await student.press('Share');
  const [permanent, watch] = [await link(student, 'permanent'), await link(student, 'watch')];

  const teacher = await visit(t, browser, sent);
  assert.equal((await teacher.hello()).trace, trace);
  await teacher.goto(watch);
  await teacher.press('Make a copy');
  await eventually(() => teacher.page.url().includes('alone=true'));
  await student.key('Escape');
  await student.swap(() => student.press('New maze'));
  for (const address of [teacher.page.url(), permanent]) {
    await teacher.goto(address);
    assert.equal((await teacher.hello()).trace, wrong.trace);
  }
});

test('a follower is asked before leaving the run, and a copy keeps its step', async (t) => {
  const follower = await open(t, (await newRun()).url);
  await follower.drop('maze.txt', '#####\n#A B#\n#####\n');
  await follower.press('Keep watching');
  assert.equal(await follower.text('#control'), 'Host in control');
  await follower.press('Make a copy');
  await eventually(() => follower.page.url().includes('position=9'));
  await follower.goto();
  assert.equal(await follower.position(), 9);
});

test('a download names the maze in the address, and the permanent link keeps up', async (t) => {
  const viewer = await open(t, '/');
  await viewer.press('Files');
  await viewer.page.locator('#downloads button').first().click();
  const { spec } = await viewer.hello();
  assert.equal(new URL(viewer.page.url()).searchParams.get('seed'), spec.maze.seed);
  await viewer.key('Escape');
  await viewer.press('Share');
  await link(viewer, 'watch');
  await viewer.read(({ player }) => player.seek(77));
  await eventually(async () => (await link(viewer, 'permanent')).includes('position=77&'));
  assert.match(await link(viewer, 'embed'), /width="100%"/);
  await becomes(() => viewer.text('#viewers'), 'Only you so far');
});

test('a host link that cannot be checked yet does not replace the good token', async (t) => {
  const run = await newRun();
  const host = await open(t, `${run.url}#host=${run.host_token}`);
  await host.page.route(`**/runs/${run.id}`, (route) => route.fulfill({ status: 503 }), {
    times: 1,
  });
  await host.page.goto('about:blank');
  await host.goto(`${server.url}${run.url}#host=wrong`);
  await host.shows('#toast', /not valid/);
  await host.goto();
  await host.seek(3);
  assert.equal((await server.api('GET', `/runs/${run.id}`)).json.playback.position, 3);
});

test('a solver’s seed may hold the punctuation of a query', async (t) => {
  const viewer = await open(t, FINISHED);
  const solvers = [{ name: 'dfs', seed: 'a=b&c d+e' }];
  await viewer.swap(() => viewer.read(({ editor }, given) => editor.setSolvers(given), solvers));
  await viewer.goto();
  assert.deepEqual((await viewer.hello()).spec.solvers, solvers);
});

test('a first visit makes at most eight requests, and a page reloads itself after an upgrade', async (t) => {
  const network = await Network.before(server.url);
  t.after(() => network.stop());
  const viewer = await visit(t, browser, network.url + FINISHED);
  await viewer.shows('#pseudocode', /frontier/);
  assert.ok(network.requests.length <= 8, network.requests.join('\n'));
  assert.equal(network.requests.filter((line) => line.includes('/stream')).length, 1);

  await viewer.seek(12);
  await viewer.page.route('**/api/v1/server', (route) =>
    route.fulfill({ json: { page: 'newer' } }),
  );
  const reloaded = viewer.page.waitForEvent('load');
  network.cut();
  network.mend();
  await reloaded;
  await viewer.page.waitForFunction(
    () => globalThis.mazecast?.session.scene?.state.position === 12,
  );
});
