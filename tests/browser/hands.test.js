// Fingers, keys and double clicks.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually, startServer } from '../support/server.js';
import { becomes, FINISHED, launch, PHONE, visit } from './support.js';

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path, options) => visit(t, browser, server.url + path, options);
const cursorOf = (viewer) => viewer.read(({ painter }) => painter.cursor);

test('on a phone a finger drags the start down, and no title or menu is hidden', async (t) => {
  const solvers = 'dfs,bidirectional-astar,jps,astar';
  const viewer = await open(t, `${FINISHED}&solvers=${solvers}`, PHONE);
  const touch = await viewer.context.newCDPSession(viewer.page);
  const finger = async (type, place) => {
    const [x, y] = await viewer.screenAt(place, 3);
    await touch.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: type === 'touchEnd' ? [] : [{ x, y }],
    });
  };
  const hello = await viewer.swap(async () => {
    await finger('touchStart', [0.5, 0.5]);
    for (const y of [1, 2, 3, 4.5]) await finger('touchMove', [0.5, y]);
    await finger('touchEnd', [0.5, 4.5]);
  });
  assert.deepEqual(hello.maze.start, [0, 4]);

  await viewer.page.touchscreen.tap(...(await viewer.screenAt([4.5, 0.5], 3)));
  await viewer.shows('#inspector', /\(4,\s0\)/);
  const box = (selector) => viewer.page.locator(selector).boundingBox();
  assert.ok((await box('#inspector')).y >= (await box('#stage')).y - 1);
  const cut = await viewer.page
    .locator('.pane-title, .pane-status, #results th[scope=row], #results td')
    .evaluateAll((nodes) =>
      nodes
        .filter((node) => node.scrollWidth > node.clientWidth + 1)
        .map((node) => node.textContent),
    );
  assert.deepEqual(cut, []);
  await viewer.press('Paint terrain');
  await viewer.nextFrame();
  assert.ok((await box('#brush')).width > 70);
});

test('menus leave Space to play, keep a selection, and take a double click once', async (t) => {
  const viewer = await open(t, `${FINISHED}&solvers=dfs,bfs,astar,greedy,dijkstra`);
  const { page } = viewer;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const openDialogs = () => page.locator('dialog[open]').count();

  await button('Solvers').dblclick();
  const six = await viewer.swap(() => button('Add a solver').dblclick());
  assert.equal(six.lanes.length, 6);
  assert.equal(await page.locator('#toast').isVisible(), false);
  await viewer.key('Escape');
  await viewer.finish();
  await viewer.press('Solvers');
  await viewer.key('Escape');
  await viewer.key('Space');
  await eventually(() => viewer.read(({ player }) => player.playing));
  assert.equal(await openDialogs(), 0);

  await viewer.press('Maze');
  await page.locator('[name=rooms]').fill('1');
  await viewer.swap(() => viewer.key('Tab'));
  await page.keyboard.type('4');
  assert.equal(await page.locator('[name=room_min]').inputValue(), '4');
  await viewer.key('Escape');

  await button('Share').dblclick({ delay: 60 });
  await eventually(() => page.locator('#watch-link').inputValue());
  assert.equal(await openDialogs(), 1);
});

test('hovering reads a pane without choosing it, also once a pinned cell is gone', async (t) => {
  const viewer = await open(t, `${FINISHED}&solvers=bfs,astar`);
  await viewer.page.mouse.click(...(await viewer.screenAt([7.5, 7.5], 1)));
  await viewer.page.getByLabel('Width').fill('4');
  await viewer.swap(() => viewer.key('Enter'));
  await viewer.finish();
  await viewer.page.mouse.move(...(await viewer.screenAt([0.5, 0.5], 0)));
  await viewer.shows('#inspector', /\(0,\s0\).*moves so far/s);
  assert.equal(await viewer.text('#reasons-title'), 'A*');
});

test('keys pan by half a view, and M starts on screen', async (t) => {
  const viewer = await open(
    t,
    '/?width=120&height=120&seed=1&solvers=bfs&position=end&paused=true',
  );
  const frame = () => viewer.read(({ painter, canvases }) => painter.camera.frame(canvases[0]));
  await viewer.read((app) => app.zoom(8));
  const before = await frame();
  await viewer.key('Shift+ArrowDown');
  const panned = await frame();
  assert.ok(panned.y0 - before.y0 >= (before.y1 - before.y0) / 2 - 2);
  await viewer.key('m');
  const [x, y] = await cursorOf(viewer);
  assert.ok(x > panned.x0 && x < panned.x1 && y > panned.y0 && y < panned.y1);
  await viewer.key('Alt+ArrowUp');
  assert.ok((await cursorOf(viewer))[1] < y - 4);
});

test('a seek says where it is going until it is there', async (t) => {
  const held = [];
  let holding = false;
  const prepare = (page) =>
    page.routeWebSocket(/stream/, (socket) =>
      socket
        .connectToServer()
        .onMessage((data) => (holding ? held.push(() => socket.send(data)) : socket.send(data))),
    );
  const viewer = await open(t, FINISHED, { prepare });
  holding = true;
  await viewer.page.locator('#position').fill('20');
  await viewer.shows('#seeking', /Going to step 20/);
  holding = false;
  for (const send of held) send();
  await becomes(viewer.position, 20);
  await becomes(() => viewer.page.locator('#seeking').isVisible(), false);
});

test('Compare keeps the moves of the maze, and calls an unsupported pairing that', async (t) => {
  const viewer = await open(t, `${FINISHED}&moves=8&solvers=jps`);
  await viewer.press('Compare');
  await viewer.shows('#compare-status', /with 8 moves/);
  await viewer.shows('#heat-map', /Kruskal\s+unsupported/);
  await viewer.shows('#heat-map', /Empty field\s+\d/);
});
