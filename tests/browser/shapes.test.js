// Other shapes than squares, masks, and lanes that draw more than their cells.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually, startServer } from '../support/server.js';
import { FINISHED, launch, visit } from './support.js';

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path) => visit(t, browser, server.url + path);
const centreOf = (viewer, cell) =>
  viewer.read(({ session }, at) => session.scene.state.lattice.centre(at), cell);
const isBlue = ([red, , blue]) => blue > red + 40;

async function painted(viewer) {
  await eventually(() => viewer.read((app) => app.painter.paint(app.session.scene, app.canvases)));
}

test('each shape is chosen, drawn, inspected and edited, and menus show what it refuses', async (t) => {
  const viewer = await open(t, `${FINISHED}&generator=eller&solvers=bfs`);
  const { page } = viewer;
  for (const shape of ['hex', 'triangle', 'circle']) {
    await viewer.press('Maze');
    const hello = await viewer.swap(() => page.locator('select[name=shape]').selectOption(shape));
    assert.deepEqual([hello.maze.shape, hello.spec.maze.generator], [shape, 'backtracker']);
    assert.equal(await page.locator('option[value=eller]').textContent(), 'Eller (squares only)');
    assert.equal(
      await page.locator('option[value=jps]').evaluate((option) => option.disabled),
      true,
    );
    await viewer.key('Escape');
    await viewer.finish();
    await painted(viewer);

    const cell = await viewer.read(({ session: { scene } }) => {
      const {
        state,
        hello: { maze },
      } = scene;
      return state.pointOf(state.lanes[0].parent[state.cellAt(maze.goals[0])]);
    });
    const centre = await centreOf(viewer, cell);
    assert.ok(isBlue(await viewer.colourAt([centre[0] + 0.2, centre[1]])), shape);
    await page.mouse.move(...(await viewer.screenAt(centre)));
    await viewer.shows('#inspector', new RegExp(`\\(${cell[0]},\\s${cell[1]}\\) on the path`));
    const from = await centreOf(viewer, hello.maze.start);
    const moved = await viewer.swap(() => viewer.drag(from, centre));
    assert.deepEqual(moved.maze.start, cell);
  }
});

test('a figure, a typed word and a dropped picture each become a mask', async (t) => {
  const viewer = await open(t, '/?width=21&height=21&seed=1&solvers=bfs&position=end&paused=true');
  const { page } = viewer;
  const has = (across, down) =>
    viewer.read(
      (
        {
          session: {
            scene: { state },
          },
        },
        [x, y],
      ) => state.contains([Math.floor(x * state.width), Math.floor(y * state.height)]),
      [across, down],
    );
  await viewer.press('Maze');
  await viewer.swap(() => page.locator('[name=mask]').selectOption('ring'));
  assert.deepEqual([await has(0.5, 0.5), await has(0.5, 0.1)], [false, true]);

  await page.getByLabel('Mask from a word').fill('TT');
  const word = await viewer.swap(() => viewer.key('Enter'));
  assert.equal(word.lanes[0].status, 'found');
  assert.deepEqual(
    [await has(0.25, 0.8), await has(0.5, 0.8), await has(0.75, 0.8)],
    [true, false, true],
  );
  await viewer.key('Escape');

  // A white L on nothing, as logos come.
  const dataTransfer = await page.evaluateHandle(async () => {
    const context = new OffscreenCanvas(60, 60).getContext('2d');
    context.fillStyle = 'white';
    context.fillRect(5, 5, 15, 50);
    context.fillRect(5, 40, 50, 15);
    const transfer = new DataTransfer();
    transfer.items.add(
      new File([await context.canvas.convertToBlob()], 'l.png', { type: 'image/png' }),
    );
    return transfer;
  });
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await viewer.swap(() => page.dispatchEvent('#mask-drop', 'drop', { dataTransfer }));
  assert.deepEqual(
    [await has(0.2, 0.2), await has(0.8, 0.2), await has(0.8, 0.8)],
    [true, false, true],
  );
});

test('a tour shows both ways of a dead end, a path at any angle is straight, and landmarks are marked', async (t) => {
  const corridor = 'generator=empty&width=9&height=1&seed=1&start=4,0&goal=8,0&goal=0,0';
  const viewer = await open(t, `/?${corridor}&solvers=tour:visit=goals&position=end&paused=true`);
  await painted(viewer);
  const [first] = (await viewer.hello()).lanes[0].stops;
  const x = (first[0] + 4) / 2 + 0.5;
  const across = await Promise.all([0.33, 0.67].map((y) => viewer.colourAt([x, y])));
  assert.deepEqual(across.map(isBlue), [true, true]);

  await viewer.goto(
    `${server.url}/?generator=empty&width=21&height=7&seed=1&solvers=theta-star,astar:heuristic=landmarks&position=end&paused=true`,
  );
  await painted(viewer);
  for (const share of [0.23, 0.5, 0.71])
    assert.ok(isBlue(await viewer.colourAt([0.5 + 20 * share, 0.5 + 6 * share])));
  const { landmarks } = (await viewer.hello()).lanes[1];
  const corner = landmarks.find(([left, top]) => left * 6 !== top * 20);
  const [red, green, blue] = await viewer.colourAt([corner[0] + 0.5, corner[1] + 0.6], 1);
  assert.ok(red < 40 && Math.abs(green - blue) < 30 && green > 100);
  await viewer.shows('#legend', /Landmark/);
});

test('a mouse shows its text as text, and a wall that it set wrongly in red until a step back', async (t) => {
  const commands = 'setText 1 1 <b>\nmoveForward\nsetWall 2 2 n\nturnRight\n';
  const maze = {
    generator: 'empty',
    width: 5,
    height: 5,
    seed: '1',
    start: [0, 4],
    goals: [[4, 0]],
  };
  const solvers = [{ name: 'mouse', title: 'Mine', commands }];
  const { json } = await server.api('POST', '/runs', {
    maze,
    solvers,
    playback: { position: 'end', paused: true },
  });
  const viewer = await open(t, `/r/${json.id}`);
  const wallIsRed = async () => {
    const [red, green] = await viewer.colourAt([2.25, 2]);
    return red > green + 100;
  };
  assert.equal(await wallIsRed(), true);
  await viewer.shows('#pseudocode', /Walls set wrongly: 1/);
  await viewer.page.mouse.move(...(await viewer.screenAt([1.5, 3.5])));
  await viewer.shows('#inspector', /<b>/);
  await viewer.seek((await viewer.hello()).phases.at(-1).from + 1);
  await viewer.shows('#sentence', /^Faces north at \(0,\s4\)/);
  assert.equal(await wallIsRed(), false);
});
