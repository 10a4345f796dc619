// Talks and rounds: a host, a remote control and phones.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { SMALL_MAZE } from '../support/http.js';
import { Network } from '../support/network.js';
import { startServer } from '../support/server.js';
import { becomes, eventually, launch, PHONE, visit } from './support.js';

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

const SMALL_PHONE = { ...PHONE, deviceScaleFactor: 1 };
const GROUND = { generator: 'empty', width: 5, height: 5, seed: '1' };
const CORRIDOR = 'generator=empty&width=3&height=2&seed=1&edits=wall:0,0,s;wall:1,0,s&goal=0,1';
const THE_WAY = ['ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowLeft'];

async function openTalk(viewer, talk) {
  await viewer.press('Lessons');
  await viewer.page.locator('#talks button').first().waitFor();
  const buffer = Buffer.from(typeof talk === 'string' ? talk : JSON.stringify(talk));
  await viewer.page.locator('#talk-file').setInputFiles({ name: 'talk.json', mimeType: 'application/json', buffer });
}

/** One touch that goes so many cells across and then down the round's board, for each leg. */
async function drag(phone, ...legs) {
  const box = await phone.page.locator('#round canvas').boundingBox();
  const cell = Math.min(box.width / 3, 160) * 1.05;
  const touch = await phone.context.newCDPSession(phone.page);
  const at = { x: box.x + 20, y: box.y + 20 };
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [at] });
  for (const [across, down] of legs) {
    Object.assign(at, { x: at.x + across * cell, y: at.y + down * cell });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [at] });
    await phone.nextFrame();
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('a host gives a whole talk by clicker and remote, and phones answer and walk', async (t) => {
  const { id } = (await server.api('POST', '/mazes', SMALL_MAZE)).json;
  const start = (await server.api('POST', '/runs', { maze: GROUND })).json.phases.at(-1).from;
  const race = { maze: GROUND, position: start + 2 };
  const slides = [
    { ...race, title: 'Welcome', caption: 'To <b>search</b>', solvers: ['bfs'] },
    { ...race, caption: 'Secret so far', solvers: ['astar'], question: { kind: 'next-cell' } },
    { ...race, solvers: ['bfs', 'greedy'], question: { kind: 'winner' } },
    { maze: { id }, solvers: ['bfs'], question: { kind: 'walk', fog: true } },
  ];
  const host = await visit(t, browser, `${server.url}/?width=4&height=4&paused=true`);
  await openTalk(host, { slides });
  await host.press('Present');
  await host.page.locator('main .join-code img').waitFor();
  assert.equal(await host.page.locator('#tools').isVisible(), false);
  const run = await host.read(({ session }) => session.run);
  const link = `${server.url}/r/${run.id}`;

  let online = true;
  const sockets = [];
  const prepare = (page) =>
    page.routeWebSocket(/stream/, (socket) => (online ? sockets.push(socket) && socket.connectToServer() : socket.close()));
  const ann = await visit(t, browser, link, SMALL_PHONE);
  const bob = await visit(t, browser, link, { ...SMALL_PHONE, prepare });
  await ann.shows('#caption', /Welcome\s+To <b>search<\/b>/);
  assert.doesNotMatch(await ann.page.content(), /Secret so far/);

  await host.key('PageDown');
  await ann.page.getByRole('button', { name: /^A g\s1, h\s7/ }).tap();
  await bob.page.locator('#round .chip').first().waitFor();
  const box = await bob.page.locator('#round canvas').boundingBox();
  await bob.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  await host.shows('#round', /2\s+answered/);
  await ann.key('End');
  assert.equal(await ann.position(), start + 2);
  assert.equal(await ann.page.locator('#results').isVisible(), false);
  await ann.goto();
  await ann.shows('#round', /Counted, \w+ \w+ \d\d/);
  await host.key('PageDown');
  await ann.shows('#round', /You were right[^]*50%[^]*f = g \+ h/);
  await bob.shows('#round', /Not this time/);
  await host.shows('#round', /Take the step/);
  await host.key('PageDown');
  await becomes(ann.position, start + 3);

  const remote = await visit(t, browser, `${link}#host=${run.token}`, SMALL_PHONE);
  await remote.press('Next slide');
  await ann.page.locator('#round').getByText('Greedy best-first').tap();
  await remote.shows('#round', /1\s+answered/);
  await remote.press('Show the results');
  await host.shows('#round', /100%[^]*✓ Greedy best-first\s+9 cells\s+1 vote/);
  await bob.shows('#round', /No answer of yours/);

  await host.key('PageDown');
  await host.key('PageDown');
  await host.shows('#round', /2\s+walking/);
  await drag(ann, [1, 0], [1, 0], [0, 1], [-1, 0], [-1, 0]);
  await ann.shows('#round', /You are there.*cost 13/);
  online = false;
  for (const socket of sockets) await socket.close();
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowLeft', ...THE_WAY]) await bob.key(key);
  await bob.shows('#round', /15\s+cost[^]*No connection/);
  online = true;
  await bob.read(({ session }) => session.wake());
  await host.shows('#round', /2\s+finished/);
  await host.key('PageDown');
  await host.shows('#round', /The hall[^]*Breadth-first search[^]*A\*[^]*Leaders[^]*\s13\s[^]*\s15\s/);
  await ann.shows('#round', /no path is cheaper/);

  await host.key('PageDown');
  await host.key('PageUp');
  await remote.shows('#slide-count', /3 \/ 4/);
  await ann.page.locator('#round').waitFor({ state: 'hidden' });
});

test('a talk is built, reordered, saved, and opens on a server that never had its maze', async (t) => {
  const { id } = (await server.api('POST', '/mazes', SMALL_MAZE)).json;
  const author = await visit(t, browser, `${server.url}/?maze=${id}&solvers=bfs&position=3&paused=true`);
  await author.press('Lessons');
  await author.page.locator('#talks button').first().waitFor();
  await author.press('Start a talk with what is on show');
  await author.page.getByLabel('Slide title').fill('Small');
  await author.page.getByLabel('Question').selectOption('Next cell of Breadth-first search');
  await author.key('Escape');
  await author.swap(() => author.read(({ editor }, maze) => editor.replace({ maze }), GROUND));
  await author.page.locator('#talk-bar').getByText('Add this as a slide').click();
  await author.page.getByLabel('Caption').fill('Open ground');
  await author.key('Escape');
  await author.shows('#caption', /Open ground/);
  await author.press('Slides');
  await author.press('Move up');
  await becomes(() => author.texts('.slide-name span'), ['Open ground', 'Small']);
  const [download] = await Promise.all([author.page.waitForEvent('download'), author.press('Save as a file')]);
  const text = readFileSync(await download.path(), 'utf8');
  assert.deepEqual(JSON.parse(text).slides[1].question, { kind: 'next-cell', lane: 0 });

  const other = await startServer();
  t.after(() => other.stop());
  await author.page.getByLabel('Slide title').pressSequentially('Typed');
  await author.goto();
  await author.shows('#caption', /Typed\s+Open ground/);
  await author.shows('#slide-count', /1 \/ 2/);
  await author.page.evaluate(() => (Storage.prototype.setItem = null));
  await author.press('Slides');
  await author.press('Move down');
  await author.shows('#toast', /no room to keep the talk/);
  await author.key('Escape');
  await author.press('Lessons');
  await author.shows('#talks', /Untitled talk\s+2 slides, 1 question/);
  const guest = await visit(t, browser, `${other.url}/?width=4&height=4&paused=true`);
  await openTalk(guest, '{"slides": [{}]}');
  await guest.shows('#talks-problem', /Slide 1 has no maze/);
  await guest.key('Escape');
  await guest.drop('talk.json', text);
  await guest.shows('#caption', /Open ground/);
  assert.equal((await guest.swap(() => guest.key('PageDown'))).maze.id, id);
  assert.equal(await guest.position(), 3);
});

test('alone, the frontier list leads to its cells, and "Walk it" is a race against the solvers', async (t) => {
  const viewer = await visit(t, browser, `${server.url}/?${CORRIDOR}&solvers=bfs,astar&paused=true`);
  await viewer.seek((await viewer.hello()).phases.at(-1).from + 2);
  await viewer.shows('#frontier', /\(1,\s0\)\s+1 \+ 2 = 3/);
  await viewer.page.locator('#frontier button').first().click();
  await eventually(() => viewer.read(({ painter, pinned }) => pinned && String(painter.cursor) === '1,0'));

  await viewer.press('Walk it');
  await viewer.press('In fog');
  await viewer.shows('#round', /Without fog/);
  for (const key of THE_WAY) await viewer.key(key);
  await viewer.shows('#round', /You\s+Cost 5 · 6 cells[^]*A\*\s+Cost 5[^]*no path is cheaper/);
  await viewer.press('Done');
  await viewer.shows('#frontier', /\(1,\s0\)/);
});

/** A host who presents a plain slide, a question and two more slides. */
async function lecture(t, url = server.url, options = undefined) {
  const race = { maze: GROUND, solvers: ['bfs', 'greedy'], caption: 'Words enough to take two lines. '.repeat(4) };
  const host = await visit(t, browser, `${url}/?width=4&height=4&paused=true`, options);
  await openTalk(host, { slides: [race, { ...race, title: 'Guess', caption: 'Look.\nThen vote.', question: { kind: 'winner' } }, race, race] });
  await host.press('Present');
  await host.page.locator('main .join-code img').waitFor();
  await host.read(({ session }) => session.settled());
  return host;
}

/** Presses a clicker's button so many times at once, and waits until each press is dealt with. */
const click = (host, way, times = 1) =>
  host.read(({ hall }, [name, length]) => Promise.all(Array.from({ length }, () => hall.clicker[name]())), [way, times]);
const standing = (host) => host.read(({ news, hall }) => [news.slide, hall.clicker.next?.label]);

test('impatient presses never cost the hall a question, and a slide that is shown again asks again', async (t) => {
  const network = await Network.before(server.url);
  t.after(() => network.stop());
  const host = await lecture(t, network.url);
  await click(host, 'forward', 3);
  assert.deepEqual(await standing(host), [2, 'Show the results']);
  await click(host, 'back');
  await becomes(() => standing(host), [2, 'Ask the hall']);
  await click(host, 'forward');
  await click(host, 'forward', 3);
  assert.deepEqual(await standing(host), [2, 'Run the race']);
  await click(host, 'back', 2);
  await click(host, 'forward');
  assert.deepEqual(await standing(host), [2, 'Show the results']);

  // The connection is dead, and the page learns of that only after the presses.
  await host.read(({ hall }) => hall.clicker.go(3));
  network.die();
  await host.key('PageUp');
  await host.key('PageUp');
  network.cut();
  await host.shows('#notice', /Reconnecting/);
  await host.key('PageUp');
  await host.shows('#toast', /Nothing was changed/);
  network.mend();
  await host.read(({ session }) => (session.wake(), session.settled()));
  await host.read(({ hall }) => hall.clicker.ask({ kind: 'winner' }));
  assert.deepEqual(await standing(host), [3, 'Show the results']);
  assert.equal(await host.page.locator('#toast').isVisible(), false);
});

test('presenting keeps the screen on, clears the controls from under a resting mouse, and takes no edits', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      globalThis.locks = 0;
      navigator.wakeLock.request = async () => (globalThis.locks++, { release: () => globalThis.locks-- });
    });
  const host = await lecture(t, server.url, { prepare });
  const bar = host.page.locator('#talk-bar');
  await bar.hover();
  for (const key of 'nwz') await host.key(key);
  assert.deepEqual(await host.read(({ tool, session }) => [tool, session.pending.changes, session.spec.maze.seed]), ['inspect', 0, '1']);
  await becomes(() => bar.evaluate((node) => getComputedStyle(node).opacity), '0');
  assert.equal(await host.page.evaluate('locks'), 1);
  await host.key('Escape');
  await becomes(() => host.page.evaluate('locks'), 0);
});

test('held sideways, a phone has room for the maze, and a remote control for its buttons', async (t) => {
  const host = await lecture(t);
  const { id, token } = await host.read(({ session }) => session.run);
  const sideways = { ...SMALL_PHONE, viewport: { width: 844, height: 390 } };
  const remote = await visit(t, browser, `${server.url}/r/${id}#host=${token}`, sideways);
  const student = await visit(t, browser, `${server.url}/r/${id}`, sideways);
  for (const phone of [remote, student]) {
    await eventually(async () => (await phone.page.locator('.pane canvas').first().boundingBox()).height > 180);
  }
  await remote.page.locator('#talk-next').tap({ position: { x: 20, y: 3 } });
  await student.shows('#round', /Look\.\s+Then vote\.\s+Pick one/);
});

test('a player is told when the connection is down, and when a change came too late', async (t) => {
  const network = await Network.before(server.url);
  t.after(() => network.stop());
  const host = await lecture(t);
  const student = await visit(t, browser, `${network.url}/r/${await host.read(({ session }) => session.run.id)}`, SMALL_PHONE);
  await click(host, 'forward');
  await student.page.locator('#round').getByText('Breadth-first search').tap();
  await student.shows('#round', /Counted/);
  network.cut();
  await student.shows('#round', /Reconnecting/);
  await student.page.locator('#round').getByText('Greedy best-first').tap();
  await click(host, 'forward');
  network.mend();
  await student.read(({ session }) => session.wake());
  await student.shows('#round', /Not this time\s+Your change came too late/);
});

test('a slide with no words keeps its place when the talk is presented, and the clicker ends a walk', async (t) => {
  const slides = ['bfs', 'dfs', 'astar'].map((solver) => ({ maze: GROUND, solvers: [solver] }));
  const host = await visit(t, browser, `${server.url}/?width=4&height=4&paused=true`);
  await host.swap(() => openTalk(host, { slides }));
  await host.press('Walk it');
  await host.shows('#round', /Walk to the star/);
  await host.swap(() => host.key('PageDown'));
  await host.page.locator('#round').waitFor({ state: 'hidden' });
  await host.page.getByRole('button', { name: 'Present' }).dblclick();
  await eventually(() => host.read(({ news }) => news.talk));
  await becomes(() => host.read(({ news, hall }) => [news.slide, hall.presenting]), [2, true]);
});
