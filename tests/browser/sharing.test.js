// Runs: a host and followers, their links, and what happens when things go wrong.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { applySnapshotPart } from '../../static/model/snapshot.js';
import { State } from '../../static/model/state.js';
import { binary, corpus, eventually, needsCorpus, startServer } from '../support/server.js';
import { plainState } from '../support/state.js';
import { becomes, DESKTOP, FINISHED, launch, PHONE, visit } from './support.js';

const run = promisify(execFile);
const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));

/** Takes away the host's bar for talks, so that its panes are as large as a follower's. */
const matchPanes = (host) => host.page.locator('#talk-bar').evaluate((bar) => (bar.style.display = 'none'));

const haveSamePictures = (one, other) =>
  eventually(async () => String(await one.pictures()) === String(await other.pictures()), 'the same pictures');

test('a host and two followers end with the same canvases', async (t) => {
  const host = await visit(t, browser, server.url + FINISHED);
  const link = await host.share();
  const followers = [await visit(t, browser, link), await visit(t, browser, link)];
  const allAgree = async () => {
    await host.page.mouse.move(0, 0);
    for (const follower of followers) await haveSamePictures(follower, host);
  };
  await matchPanes(host);
  await becomes(() => host.text('#viewers'), '3 watching');
  await becomes(() => host.text('#control'), 'You are the host');
  await becomes(() => followers[0].text('#control'), 'Host in control');
  await becomes(() => followers[0].page.locator('#tools').isHidden(), true);

  await host.seek(40);
  await host.press('Step back');
  await becomes(host.position, 39);
  await allAgree();
  await host.swap(() => host.press('Add loot'));
  await allAgree();
  const { step_count: end } = await host.swap(() => host.press('New maze'));
  await host.page.getByLabel('Speed').fill('100');
  await becomes(host.position, end);
  await allAgree();
});

test('a follower looks back alone, returns to live, and makes a copy', async (t) => {
  const host = await visit(t, browser, server.url + FINISHED);
  const follower = await visit(t, browser, await host.share());
  const { step_count: end, trace } = await host.hello();
  await follower.seek(10);
  await becomes(() => follower.text('#control'), 'Looking back alone');
  await becomes(host.position, end);
  await host.seek(30);
  await follower.press('Return to live');
  await becomes(follower.position, 30);

  await host.press('Step forward');
  await becomes(follower.position, 31);
  await follower.press('Step back');
  await becomes(follower.position, 30);
  await follower.press('Return to live');
  await becomes(follower.position, 31);

  await follower.press('Make a copy');
  await follower.swap(() => follower.press('Add loot'));
  await becomes(() => new URL(follower.page.url()).pathname, '/');
  assert.equal((await host.hello()).trace, trace);
  assert.equal((await follower.swap(() => follower.page.goBack())).trace, trace);
});

test("a follower's phone shows the host's lesson, with its subject large", async (t) => {
  const host = await visit(t, browser, server.url + FINISHED);
  const phone = await visit(t, browser, await host.share(), PHONE);
  await host.press('Lessons');
  await host.page.getByRole('button', { name: 'into a trap' }).click();
  await phone.shows('#caption', /Greedy walks into a trap/);
  await phone.shows('.pane.chosen .pane-title', /Greedy/);
});

test('the links: QR code, host, permanent and embed', async (t) => {
  const host = await visit(t, browser, server.url + FINISHED, {
    ...DESKTOP,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await host.swap(() => host.press('Add loot'));
  await host.seek(50);
  const watch = await host.share();
  await host.goto();
  await becomes(() => host.text('#control'), 'You are the host');
  await host.press('Share');
  await becomes(() => host.page.locator('#loopback-hint').isVisible(), true);
  const copy = async (name) => {
    await host.page.evaluate(() => navigator.clipboard.writeText(''));
    await host.press(`Copy the ${name} link`);
    return eventually(() => host.page.evaluate(() => navigator.clipboard.readText()));
  };
  await eventually(() => host.page.locator('#qr').evaluate((image) => image.complete));
  const scanner = run('zbarimg', ['--quiet', '--raw', '--nodbus', 'png:-']);
  scanner.child.stdin.end(await host.page.locator('#qr').screenshot());
  assert.equal((await scanner).stdout.trim(), watch);

  const hostLink = await copy('host');
  const token = hostLink.split('#host=')[1];
  assert.ok(
    ![host.page.url(), await host.page.locator('#host-link').inputValue()].join().includes(token),
  );
  const [permanent, embed] = [await copy('permanent'), await copy('embed')];

  const other = await visit(t, browser, `${watch}#host=wrong`);
  await other.shows('#toast', /not valid/);
  await becomes(() => other.text('#control'), 'Host in control');
  await other.goto(permanent);
  await becomes(() => other.read(plainState), await host.read(plainState));
  await other.goto(/src="(.*?)"/.exec(embed)[1]);
  await becomes(other.position, 50);
  await becomes(
    () => other.page.locator('.masthead:visible, .toolbar:visible, #details:visible').count(),
    0,
  );
  await other.press('Step back');
  await becomes(other.position, 49);
  await other.press('Return to live');
  await becomes(other.position, 50);
  await other.goto(hostLink);
  await becomes(() => other.page.url(), watch);
  await other.seek(20);
  await becomes(host.position, 20);
});

test('a missing run and a bad link are said on the page', async (t) => {
  const viewer = await visit(t, browser, `${server.url}/r/nosuchrun`);
  await becomes(() => viewer.text('#notice-title'), 'Run not found');
  await viewer.goto(`${server.url}/?generator=<b>nope`);
  await becomes(
    () => viewer.text('#notice-text'),
    (await server.api('GET', '/solve?generator=<b>nope')).json.detail,
  );
});

test('pages resume by themselves when the server restarts', async (t) => {
  const first = await startServer();
  const alone = await visit(t, browser, first.url + FINISHED);
  const host = await visit(t, browser, first.url + FINISHED);
  const follower = await visit(t, browser, await host.share());
  await alone.seek(25);
  await follower.seek(12);
  await first.stop();
  for (const viewer of [alone, host, follower]) await viewer.shows('#notice', /Reconnecting/);

  const second = await startServer({
    database: first.database,
    args: ['--port', new URL(first.url).port],
  });
  t.after(() => second.stop());
  for (const { page } of [alone, host, follower])
    await page.locator('#notice').waitFor({ state: 'hidden' });
  await alone.press('Step forward');
  await becomes(alone.position, 26);
  await host.seek(60);
  await becomes(() => follower.text('#control'), 'Looking back alone');
  await becomes(follower.position, 12);
  await follower.press('Return to live');
  await becomes(follower.position, 60);
});

test('a server with an API key asks for it, and links start with its public address', async (t) => {
  const keyed = await startServer({
    args: ['--api-key', 'open-sesame-open-sesame', '--public-url', 'https://mazes.example/lab'],
  });
  t.after(() => keyed.stop());
  const viewer = await visit(t, browser, keyed.url + FINISHED);
  await viewer.press('Share');
  for (const [reason, key] of [
    [/Ask whoever runs it/, 'wrong'],
    [/not accepted/, 'open-sesame-open-sesame'],
  ]) {
    await viewer.shows('#key-reason', reason);
    await viewer.page.locator('#key').fill(key);
    await viewer.press('Use this key');
  }
  assert.match(
    await eventually(() => viewer.page.locator('#watch-link').inputValue()),
    /^https:\/\/mazes\.example\/lab\/r\/\S+$/,
  );
  await becomes(() => viewer.page.locator('#loopback-hint').isHidden(), true);
});

/** Serves the server under /lab/ and nothing else. */
async function startProxy() {
  const { hostname, port } = new URL(server.url);
  const proxy = createServer((from, to) => {
    if (!from.url.startsWith('/lab/'))
      return proxy.strays.push(from.url) && to.writeHead(404).end();
    const options = {
      hostname,
      port,
      path: from.url.slice(4),
      method: from.method,
      headers: from.headers,
    };
    from.pipe(
      request(options, (answer) => answer.pipe(to.writeHead(answer.statusCode, answer.headers))),
    );
  });
  proxy.strays = [];
  proxy.on('upgrade', (from, socket) => {
    const headers = Object.entries(from.headers).map((header) => `${header.join(': ')}\r\n`);
    const upstream = connect(port, hostname);
    upstream.write(`GET ${from.url.slice(4)} HTTP/1.1\r\n${headers.join('')}\r\n`);
    for (const end of [socket, upstream]) end.on('error', () => {});
    socket.pipe(upstream).pipe(socket);
  });
  await new Promise((listening) => proxy.listen(0, '127.0.0.1', listening));
  return proxy;
}

test('the page works under a proxy’s sub-path', async (t) => {
  const proxy = await startProxy();
  const root = `http://127.0.0.1:${proxy.address().port}/lab`;
  const host = await visit(t, browser, root + FINISHED);
  const link = await host.share();
  assert.ok(link.startsWith(`${root}/r/`));
  const follower = await visit(t, browser, link);
  t.after(() => proxy.close());
  await host.seek(7);
  await becomes(follower.position, 7);
  assert.deepEqual(proxy.strays, []);
});

test('a contest maze ends alike in two pages and mazecast watch', needsCorpus, async (t) => {
  const file = readFileSync(`${corpus}/micromouse/classic-apec2019.txt`);
  const { id } = (await server.api('POST', '/mazes', file)).json;
  assert.equal((await server.api('GET', `/solve?maze=${id}`)).json.results[0].cost, 105);
  const body = {
    maze: { id },
    solvers: ['dfs', 'bfs', 'astar'],
    playback: { paused: true, speed: 300 },
  };
  const created = (await server.api('POST', '/runs', body)).json;
  const link = server.url + created.url;
  const pages = [
    await visit(t, browser, `${link}#host=${created.host_token}`),
    await visit(t, browser, link),
  ];
  const watching = run(binary('mazecast'), ['watch', link, '--live', '--state']);
  await becomes(() => pages[0].text('#viewers'), '3 watching');
  await pages[0].press('Play');
  const watched = new State(16, 16, 3);
  applySnapshotPart(watched, JSON.parse((await watching).stdout));
  for (const page of pages) {
    await becomes(page.position, created.step_count);
    assert.deepEqual(
      { ...(await page.read(plainState)), lastStep: '' },
      { ...plainState(watched), lastStep: '' },
    );
    await becomes(
      async () => (await page.texts('.pane-status')).slice(1),
      ['✓ Cost 105', '✓ Cost 105'],
    );
  }
  await matchPanes(pages[0]);
  await haveSamePictures(...pages);
});
