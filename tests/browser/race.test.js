// Watching: the race, time travel, reasons, lessons and comparison.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually, startServer } from '../support/server.js';
import { plainState } from '../support/state.js';
import { becomes, DESKTOP, FINISHED, launch, PHONE, visit } from './support.js';

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path, options) => visit(t, browser, server.url + path, options);
const OPEN_FIELD =
  '/?generator=empty&width=15&height=15&seed=1&start=2,7&goal=8,7&position=end&paused=true';

test('the front page plays with no click, and races DFS, BFS and A*', async (t) => {
  const viewer = await open(t, '/');
  const hello = await viewer.hello();
  assert.deepEqual(
    hello.lanes.map((lane) => lane.solver),
    ['dfs', 'bfs', 'astar'],
  );
  assert.equal(hello.phases[0].name, 'generate');
  await eventually(async () => (await viewer.position()) > 0);

  await viewer.page.getByLabel('Speed').fill('100');
  await becomes(viewer.position, hello.step_count);
  await becomes(() => viewer.texts('#ranking .rank'), ['1', '2', '3']);
  const costs = (await viewer.texts('#ranking td:nth-child(2)')).map(Number);
  assert.deepEqual(
    costs,
    hello.lanes.map((lane) => lane.cost).sort((a, b) => a - b),
  );
  await becomes(
    () => viewer.texts('.pane-counters > :first-child b'),
    hello.lanes.map((lane) => String(lane.expanded)),
  );
  assert.match(await viewer.page.locator('#ranking path').first().getAttribute('d'), /^M0/);
});

test('explored is red, the frontier green, the goal purple and the path blue', async (t) => {
  const viewer = await open(t, `${OPEN_FIELD}&solvers=bfs,dfs,astar`);
  const frontier = await viewer.read(({ session: { scene } }) =>
    scene.state.pointOf(scene.state.lanes[0].seen.indexOf('f'.charCodeAt(0))),
  );
  const order = async ([x, y]) => {
    const colour = await viewer.colourAt([x + 0.5, y + 0.5]);
    return [0, 1, 2]
      .sort((a, b) => colour[b] - colour[a])
      .map((channel) => 'rgb'[channel])
      .join('');
  };
  assert.match(await order([2, 3]), /^r/);
  assert.match(await order(frontier), /^g/);
  assert.equal(await order([8, 7]), 'brg');
  assert.equal(await order([5, 7]), 'bgr');
});

test('steps go both ways, and short steps back need no snapshot', async (t) => {
  let snapshots = 0;
  const prepare = (page) =>
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => (snapshots += payload.includes('"snapshot"'))),
    );
  const viewer = await open(t, FINISHED, { ...DESKTOP, prepare });
  const { phases } = await viewer.hello();
  await becomes(
    () => viewer.page.locator('#phases i').allTextContents(),
    ['Generate', 'Loops', 'Solve'],
  );
  const start = phases.at(-1).from + 5;
  await viewer.seek(start);
  const before = {
    state: await viewer.read(plainState),
    pictures: await viewer.pictures(),
    snapshots,
  };

  await viewer.page.locator('#position').blur();
  for (let step = 0; step < 4; step++) await viewer.key('ArrowRight');
  await becomes(viewer.position, start + 4);
  assert.notDeepEqual(await viewer.pictures(), before.pictures);
  for (let step = 0; step < 4; step++) await viewer.key('ArrowLeft');
  await becomes(viewer.position, start);
  assert.deepEqual(
    { state: await viewer.read(plainState), pictures: await viewer.pictures(), snapshots },
    before,
  );

  await viewer.key('Space');
  await eventually(async () => (await viewer.position()) > start + 6);
  await viewer.key('Home');
  await becomes(viewer.position, 0);
  await viewer.press('Skip to the solve');
  await eventually(async () => (await viewer.position()) > phases.at(-1).from);
});

test('a cell tells its numbers, and the race can run until it is expanded', async (t) => {
  const viewer = await open(t, `${OPEN_FIELD}&solvers=bfs,astar`);
  const place = await viewer.screenAt([6.5, 7.5], 1);
  await viewer.page.mouse.move(...place);
  await becomes(() => viewer.texts('#inspector dd'), ['4', '2', '6', '(5,\u00a07)']);

  await viewer.page.mouse.click(...place);
  await viewer.press('Run until it is expanded');
  await viewer.shows(
    '#sentence',
    /^Expands \(6,\s7\) with f = 4 \+ 2 = 6 and adds 3 cells to the frontier\.$/,
  );
  await becomes(() => viewer.read(({ session }) => session.scene.state.lanes[1].expanded), 5);
  assert.ok((await viewer.texts('#pseudocode .current')).length > 0);

  await viewer.page.mouse.click(...(await viewer.screenAt([0.5, 0.5], 1)));
  await viewer.press('Run until it is expanded');
  await viewer.shows('#toast', /never expands \(0,\s0\)/);
});

test('panes share zoom and pan, and the distance layer colours the maze', async (t) => {
  const viewer = await open(
    t,
    '/?width=30&height=30&seed=1&solvers=bfs,bfs&position=end&paused=true',
  );
  const fitted = await viewer.pictures();
  await viewer.page.mouse.move(...(await viewer.screenAt([15, 15])));
  await viewer.page.mouse.wheel(0, -700);
  await eventually(() => viewer.read(({ painter }) => painter.camera.zoom > 3));
  const [x] = await viewer.screenAt([15, 15], 1);
  await viewer.drag([15, 15], [14, 15]);
  assert.ok((await viewer.screenAt([15, 15], 1))[0] < x - 30);
  await viewer.page.mouse.move(0, 0);
  const zoomed = await viewer.pictures();
  assert.equal(zoomed[0], zoomed[1]);
  assert.notEqual(zoomed[0], fitted[0]);
  await viewer.key('0');
  await becomes(() => viewer.pictures(), fitted);

  await viewer.press('Distance');
  assert.notDeepEqual(await viewer.pictures(), fitted);
  await viewer.shows('#legend', /Near to far/);
});

test('the menus come from /algorithms, and change the maze and the solvers', async (t) => {
  const { generators, solvers } = (await server.api('GET', '/algorithms')).json;
  const viewer = await open(t, FINISHED);
  const { page } = viewer;
  await becomes(
    () => page.locator('#recipe option').allTextContents(),
    generators.map(({ title }) => title),
  );
  await viewer.swap(() => page.getByLabel('Generator').selectOption('growing-tree'));
  await viewer.swap(() =>
    page
      .getByLabel('Width')
      .fill('12')
      .then(() => viewer.key('Enter')),
  );
  await viewer.press('Maze');
  const { spec } = await viewer.swap(() => page.getByLabel('Pick').selectOption('oldest'));
  assert.deepEqual(
    [spec.maze.generator, spec.maze.width, spec.maze.pick],
    ['growing-tree', 12, 'oldest'],
  );
  await viewer.key('Escape');
  await viewer.swap(() => page.getByLabel('Generator').selectOption('kruskal'));

  await viewer.press('Solvers');
  assert.deepEqual(
    await page.getByLabel('Solver 1', { exact: true }).locator('option').allTextContents(),
    solvers.map(({ title }) => title),
  );
  await page.getByText('About and options').nth(2).click();
  const { lanes } = await viewer.swap(() =>
    page
      .getByRole('spinbutton', { name: 'Weight' })
      .fill('2')
      .then(() => viewer.key('Enter')),
  );
  assert.equal(lanes[2].options.weight, 2);
  for (let count = 3; count < 6; count++) await viewer.swap(() => viewer.press('Add a solver'));
  await becomes(() => page.locator('#add-solver').isDisabled(), true);
  for (let count = 6; count > 1; count--) {
    const stage = await page.locator('#stage').boundingBox();
    const last = await page
      .locator('.pane')
      .nth(count - 1)
      .boundingBox();
    assert.ok(
      last.height > 250 && last.y + last.height <= stage.y + stage.height + 1,
      `${count} panes fit`,
    );
    await viewer.swap(() => viewer.press('Remove solver 1'));
  }
});

test('each lesson shows what it claims', async (t) => {
  const viewer = await open(t, FINISHED);
  const claims = {
    'takes the long way': ([dfs, bfs]) => dfs.cost > 2 * bfs.cost,
    'which way to look': ([bfs, astar]) =>
      astar.cost === bfs.cost && astar.expanded * 5 < bfs.expanded,
    'into a trap': ([greedy, astar]) => greedy.cost > 1.2 * astar.cost,
    'ignores mud': ([bfs, dijkstra]) =>
      bfs.moves < dijkstra.moves && bfs.cost > 1.5 * dijkstra.cost,
    'An overestimate': ([exact, hasty]) =>
      hasty.cost > 1.1 * exact.cost && hasty.expanded * 2 < exact.expanded,
    'circles an island': ([follower, pledge]) =>
      follower.status === 'gave_up' && pledge.status === 'found',
  };
  for (const [title, holds] of Object.entries(claims)) {
    await viewer.press('Lessons');
    const { lanes } = await viewer.swap(() =>
      viewer.page.getByRole('button', { name: title }).click(),
    );
    assert.ok(holds(lanes), `${title}: ${JSON.stringify(lanes, ['status', 'cost', 'expanded'])}`);
    await viewer.shows('#caption', new RegExp(title));
  }
});

test('greedy is explained by h, and breadth-first by moves', async (t) => {
  const viewer = await open(
    t,
    '/?generator=empty&width=9&height=1&seed=1&edits=cost:1,0,5&solvers=greedy,bfs&paused=true',
  );
  await viewer.seek((await viewer.hello()).phases.at(-1).from + 3);
  await viewer.shows('#sentence', /^Expands \(1,\s0\) at depth 1 and/);
  await viewer.page.mouse.click(...(await viewer.screenAt([1.5, 0.5], 1)));
  await viewer.shows('#inspector', /g, moves so far\s+1\s/);
  await viewer.key('1');
  await viewer.shows('#sentence', /^Expands \(1,\s0\) with h = 7 and/);
  assert.doesNotMatch(await viewer.text('#inspector'), /f = /);
});

test('counters never run into each other, however narrow the pane', async (t) => {
  const solvers = 'dfs,bfs,astar,dijkstra,greedy,bidirectional-astar';
  for (const screen of [DESKTOP, PHONE]) {
    const query = `width=100&height=100&loops=0.3&seed=3&solvers=${solvers}&position=end`;
    const viewer = await visit(t, browser, `${server.url}/?${query}`, screen);
    const gaps = await viewer.page.locator('.pane-counters').evaluateAll((rows) =>
      rows.flatMap((row) => {
        const { right, bottom } = row.getBoundingClientRect();
        const shown = [...row.children]
          .filter((item) => item.offsetWidth && item.getBoundingClientRect().top < bottom)
          .map((item) => [item.getBoundingClientRect().left, item.scrollWidth]);
        return shown.map(([left, width], i) => (shown[i + 1]?.[0] ?? right + 8) - left - width);
      }),
    );
    assert.ok(gaps.length >= 6 && gaps.every((gap) => gap > 6), String(gaps));
  }
});

test('the heat map shows the figures of /compare', async (t) => {
  const viewer = await open(t, FINISHED);
  const answer = viewer.page.waitForResponse(/\/compare/);
  await viewer.press('Compare');
  const { results } = await (await answer).json();
  await viewer.page.getByLabel('Measure').selectOption('cost_ratio');
  const means = async () => (await viewer.texts('#heat-map td')).map((text) => text.split('×')[0]);
  await becomes(
    means,
    results.map((result) => result.cost_ratio.mean.toFixed(2)),
  );

  await viewer.page.getByLabel('Size', { exact: true }).fill('100000');
  await viewer.press('Run again');
  await viewer.shows('#compare-status', /width|cells|budget/);
});

test('a tab that gets no frames keeps up, and draws the present when shown', async (t) => {
  const viewer = await open(t, FINISHED);
  const finished = await viewer.pictures();
  await viewer.seek(0);
  await viewer.read(({ player }) => {
    const { requestAnimationFrame: original } = window;
    const held = [];
    window.requestAnimationFrame = (callback) => held.push(callback);
    window.showTab = () =>
      held.forEach((callback) => (window.requestAnimationFrame = original)(callback));
    player.setSpeed(player.stepCount);
    player.toggle();
  });
  await becomes(viewer.position, (await viewer.hello()).step_count);
  await viewer.page.evaluate(() => window.showTab());
  await becomes(() => viewer.pictures(), finished);
});

test('a large maze ends with the same pixels by steps as by a snapshot', async (t) => {
  const viewer = await open(
    t,
    '/?width=300&height=200&seed=1&solvers=bfs,astar&position=end&paused=true',
  );
  const { step_count: end } = await viewer.hello();
  const complete = () => viewer.read((app) => app.painter.paint(app.session.scene, app.canvases));
  await eventually(complete);
  const bySnapshot = await viewer.pictures();
  await viewer.seek(end - 600);
  await eventually(complete);
  assert.notDeepEqual(await viewer.pictures(), bySnapshot);
  await viewer.read(({ player }) => (player.setSpeed(1000), player.toggle()));
  await becomes(viewer.position, end);
  await becomes(() => viewer.pictures(), bySnapshot);
});

test('on a large maze, one snapshot serves many steps back', async (t) => {
  const viewer = await open(
    t,
    '/?width=300&height=200&seed=1&solvers=bfs&position=130000&paused=true',
  );
  await viewer.key('ArrowLeft');
  await becomes(viewer.position, 129999);
  const state = await viewer.app.evaluateHandle(({ session }) => session.scene.state);
  for (let step = 0; step < 5; step++) await viewer.key('ArrowLeft');
  await becomes(viewer.position, 129994);
  await becomes(
    () => viewer.read(({ session }, held) => session.scene.state === held, state),
    true,
  );
});
