// The page's session, editor and player with no DOM, against the real server over a failing network.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import WebSocket from 'ws';
import { Network } from '../support/network.js';
import { eventually, startServer } from '../support/server.js';
import { plainState } from '../support/state.js';

const server = await startServer();
const network = await Network.before(server.url);
after(() => Promise.all([network.stop(), server.stop()]));

const tab = new Map();
Object.assign(globalThis, {
  WebSocket,
  document: { baseURI: `${network.url}/` },
  matchMedia: () => ({ matches: false }),
  sessionStorage: { getItem: (key) => tab.get(key), setItem: (key, text) => tab.set(key, text) },
});
const { Session } = await import('../../static/net/session.js');
const { Editor } = await import('../../static/net/editor.js');
const { Player } = await import('../../static/net/player.js');
const { PATIENCE } = await import('../../static/net/link.js');
const { noticeOf, presenceOf } = await import('../../static/model/standing.js');
const { specQuery } = await import('../../static/model/spec.js');

const FIELD = { generator: 'empty', width: 9, height: 9, seed: '1' };
const SPEC = { maze: FIELD, solvers: [{ name: 'bfs' }] };
const PARKED = { position: 30, paused: true };
const EAGER = { ...PATIENCE, waiting: 10 };

async function openPage(t, source, { patience = EAGER, reloaded = false } = {}) {
  if (!reloaded) tab.clear();
  const session = new Session(patience);
  const page = { session, editor: new Editor(session), player: new Player(session), said: '' };
  session.addEventListener('problem', ({ detail }) => (page.said = detail));
  page.edits = () => session.spec.maze.edits;
  page.reaches = (position) => eventually(() => session.scene.state.position === position);
  page.becomes = (status) => eventually(() => session.status === status, status);
  t.after(() => {
    session.close();
    network.mend();
  });
  if (source.id) session.openRun(source);
  else session.openQuery(specQuery(source), PARKED);
  await session.settled();
  return page;
}

async function newRun(playback = PARKED, spec = SPEC) {
  const { id, host_token: token } = (await server.api('POST', '/runs', { ...spec, playback })).json;
  const patch = (body) =>
    server.api('PATCH', `/runs/${id}`, body, { authorization: `Bearer ${token}` });
  const read = async () => (await server.api('GET', `/runs/${id}`)).json;
  return { host: { id, token }, follower: { id, token: null }, patch, read };
}

for (const role of ['alone', 'host']) {
  const source = async () => (role === 'host' ? (await newRun()).host : SPEC);

  test(`quick edits all arrive, in order, and keep the speed (${role})`, async (t) => {
    const { editor, session, player, edits } = await openPage(t, await source());
    player.setSpeed(7);
    const goals = [1, 2, 3, 4].map((x) => `addgoal:${x},1`);
    await Promise.all(goals.map((goal) => editor.edit([goal])));
    await session.settled();
    assert.equal(edits(), goals.join(';'));
    assert.equal(session.scene.hello.maze.goals.length, 5);
    await eventually(() => session.clock.confirmed.paused && session.clock.confirmed.speed === 7);
  });

  test(`Undo and Redo go stroke by stroke, also after a reload (${role})`, async (t) => {
    const opened = await source();
    const first = await openPage(t, opened);
    for (const entry of [['start:3,3'], ['wall:1,1,e', 'wall:1,2,e'], ['cost:0,0,0'], ['loot:2']])
      await first.editor.edit(entry);
    await first.editor.undo();
    const { editor, edits } = await openPage(t, opened.id ? opened : first.session.spec, {
      reloaded: true,
    });
    await editor.redo();
    assert.match(edits(), /;loot:2$/);
    const seen = [];
    while (editor.canUndo && (await editor.undo())) seen.push(edits());
    const walls = 'start:3,3;wall:1,1,e wall:1,2,e';
    assert.deepEqual(seen, [`${walls};cost:0,0,0`, walls, 'start:3,3', undefined]);
  });

  test(`an edit waits out a cut, and an Undo in one changes nothing (${role})`, async (t) => {
    const page = await openPage(t, await source());
    await page.editor.edit(['wall:1,1,e']);
    network.cut();
    assert.equal(await page.editor.undo(), false);
    assert.match(page.said, /^Nothing was undone/);
    await page.becomes('reconnecting');
    const waiting = page.editor.edit(['loot:2']);
    assert.match(noticeOf(page.session).text, /1 change will be sent/);
    network.mend();
    assert.equal(await waiting, true);
    assert.equal(page.edits(), 'wall:1,1,e;loot:2');
    await page.becomes('live');
    await page.editor.undo();
    assert.equal(page.edits(), 'wall:1,1,e');
  });

  test(`a refused edit leaves the list, and the next is taken (${role})`, async (t) => {
    const page = await openPage(t, await source());
    const taken = await Promise.all(
      ['wall:99,1,e', 'loot:1'].map((edit) => page.editor.edit([edit])),
    );
    assert.deepEqual([taken, page.edits()], [[false, true], 'loot:1']);
  });
}

test('a change whose answer is lost is made once', async (t) => {
  const run = await newRun();
  const page = await openPage(t, run.host);
  network.fate = (line) => (line.startsWith('PATCH') ? 'mute' : undefined);
  const waiting = page.editor.edit(['loot:2']);
  await eventually(async () => (await run.read()).spec.maze.edits);
  network.mend();
  assert.equal(await waiting, true);
  assert.equal((await run.read()).spec.maze.edits, 'loot:2');
});

test('two hosts share one list, and an Undo takes back one entry of it', async (t) => {
  const run = await newRun();
  const [a, b] = [await openPage(t, run.host), await openPage(t, run.host)];
  await Promise.all([a.editor.edit(['wall:1,1,e']), b.editor.edit(['wall:2,2,e'])]);
  await b.editor.edit(['loot:1']);
  await eventually(() => a.edits() === b.edits());
  await a.editor.undo();
  const left = (await run.read()).spec.maze.edits.split(';');
  assert.deepEqual(left.sort(), ['wall:1,1,e', 'wall:2,2,e']);
  await eventually(() => b.editor.canRedo);
});

test('a follower who steps back in an outage looks back alone, and can return', async (t) => {
  const run = await newRun();
  const page = await openPage(t, run.follower);
  await run.patch({ playback: { position: 33 } });
  await page.reaches(33);
  network.cut();
  await page.becomes('reconnecting');
  assert.equal(presenceOf(page.session).live, false);
  page.player.step(-1);
  await run.patch({ playback: { position: 40 } });
  network.mend();
  await eventually(() => page.session.clock.confirmed.own);
  await page.reaches(32);
  assert.equal(presenceOf(page.session).control, 'Looking back alone');

  network.cut();
  await page.becomes('reconnecting');
  page.player.follow();
  network.mend();
  await page.reaches(40);
  assert.equal(presenceOf(page.session).control, 'Host in control');
});

test('a connection that dies silently is noticed, and a quiet one is kept', async (t) => {
  assert.ok(PATIENCE.live + PATIENCE.quiet < 15000);
  const patience = { ...EAGER, live: 20, quiet: 2000 };
  const page = await openPage(t, (await newRun()).follower, { patience });
  const attempts = network.requests.length;
  let pongs = 0;
  page.session.addEventListener('message', ({ detail }) => (pongs += detail.type === 'pong'));
  await eventually(() => pongs > 3);
  assert.equal(network.requests.length, attempts);
  network.die();
  await page.becomes('reconnecting');
  assert.equal(presenceOf(page.session).audience, '');
  network.mend();
  await page.becomes('live');
});

test('waking tests the connection at once, and cuts a wait short', async (t) => {
  const never = 1e9;
  const patience = { ...PATIENCE, live: never, doubted: 20, waiting: never };
  const page = await openPage(t, SPEC, { patience });
  network.die();
  page.session.wake();
  await page.becomes('reconnecting');
  network.mend();
  page.session.wake();
  assert.equal(page.session.link, 'retrying');
  await page.becomes('live');
});

test('a Pause that hangs is shown as waiting, and then as not made', async (t) => {
  const page = await openPage(t, (await newRun({ speed: 1 })).host);
  network.fate = (line) => (line.startsWith('PATCH') ? 'hang' : undefined);
  page.player.toggle();
  assert.equal(noticeOf(page.session).title, 'Waiting for the server…');
  await eventually(() => page.said);
  assert.match(page.said, /^Pause was not confirmed/);
  assert.equal(page.player.playing, true);
});

test('a host is told where the run was when an outage began', async (t) => {
  const run = await newRun({ speed: 20 });
  const page = await openPage(t, run.host);
  network.cut();
  await page.becomes('reconnecting');
  const shown = page.session.scene.state.position;
  assert.match(noticeOf(page.session).text, /does not wait/);
  await eventually(async () => (await run.read()).playback.position > shown + 35);
  network.mend();
  await eventually(() => page.session.leftAt === shown);
  page.player.seek(page.session.leftAt);
  await eventually(() => page.session.leftAt === null);
  assert.equal((await run.read()).playback.position, shown);
});

test('an edit does not hide that the run is gone', async (t) => {
  const page = await openPage(t, (await newRun()).host);
  network.cut();
  network.mend();
  network.fate = () => 404;
  await page.becomes('failed');
  assert.equal(await page.editor.edit(['loot:1']), false);
  assert.equal(noticeOf(page.session).title, 'Run not found');
  assert.equal(presenceOf(page.session).control, 'Not connected');
});

test('a host’s step back costs a follower under 1 KB, and one beyond its memory a snapshot', async (t) => {
  const spec = { maze: { ...FIELD, width: 60, height: 60 }, solvers: [{ name: 'bfs' }] };
  const run = await newRun({ position: 500, paused: true }, spec);
  const page = await openPage(t, run.follower);
  const cost = async (position) => {
    const before = network.down.bytes;
    await run.patch({ playback: { position } });
    await page.reaches(position);
    await eventually(() => !page.session.scene.state.sketch);
    return network.down.bytes - before;
  };
  for (const position of [550, 560]) await cost(position);
  for (const position of [559, 558, 510]) assert.ok((await cost(position)) < 1024);
  for (const position of [900, 700, 701]) await cost(position);
  const fresh = await openPage(t, run.follower);
  assert.deepEqual(plainState(page), plainState(fresh));
});

test('a message that inflates past 1 MiB is refused, and the others keep their order', async () => {
  const { Inbox } = await import('../../static/net/inbox.js');
  const seen = [];
  const inbox = new Inbox(
    (text) => seen.push(text),
    () => seen.push('spoiled'),
  );
  for (const data of [deflateSync('é'), 'plain', deflateSync(Buffer.alloc(2 ** 20 + 1)), 'last'])
    inbox.add(data);
  await inbox.emptied();
  assert.deepEqual(seen, ['é', 'plain', 'spoiled', 'last']);
});
