// Changing the maze, and bringing and taking files and logs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startServer } from '../support/server.js';
import { becomes, FINISHED, launch, visit } from './support.js';

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path, options) => visit(t, browser, server.url + path, options);
const FIELD =
  '/?generator=empty&width=9&height=9&seed=1&start=0,4&goal=8,4&solvers=astar&position=end&paused=true';
const cells = (viewer, name) =>
  viewer.read(({ session }, field) => [...session.scene.state[field]], name);

test('walls, terrain and ends are edited with the mouse, and undone', async (t) => {
  const viewer = await open(t, FIELD);
  const costAfter = async (act) => {
    const hello = await viewer.swap(act);
    await becomes(viewer.position, hello.step_count);
    return hello.lanes[0].cost;
  };
  await viewer.press('Draw walls');
  assert.equal(await costAfter(() => viewer.drag([4, 0], [4, 7])), 14);
  await viewer.press('Erase');
  assert.equal(await costAfter(() => viewer.drag([3.5, 4.5], [4.5, 4.5])), 8);
  await viewer.press('Paint terrain');
  await viewer.page.getByLabel('Terrain to paint').selectOption('3');
  assert.equal(await costAfter(() => viewer.drag([6.5, 0.5], [6.5, 8.5])), 10);
  await viewer.press('Inspect and pan');
  assert.equal(await costAfter(() => viewer.drag([8.5, 4.5], [5.5, 4.5])), 5);
  assert.equal(await costAfter(() => viewer.drag([0.5, 4.5], [2.5, 4.5])), 3);
  await viewer.press('Add or remove goals');
  assert.equal(await costAfter(() => viewer.drag([2.5, 3.5])), 1);
  for (const cost of [3, 5, 10, 8, 14, 8])
    assert.equal(await costAfter(() => viewer.press('Undo')), cost);
  await becomes(() => viewer.page.locator('#undo').isDisabled(), true);
});

for (const role of ['alone', 'host']) {
  test(`an edit that changes nothing is no step to undo (${role})`, async (t) => {
    const viewer = await open(t, FIELD);
    if (role === 'host') await viewer.share();
    const { maze } = await viewer.hello();
    await viewer.swap(() => viewer.press('Add loot'));
    // The field has no wall to erase and no dead end to open, and the start is where it was.
    await viewer.press('Erase');
    await viewer.drag([3.5, 4.5], [4.5, 4.5]);
    await viewer.press('Add loops');
    for (const key of ['m', 's', 'Escape']) await viewer.key(key);
    await viewer.press('Undo');
    await becomes(async () => (await viewer.hello()).maze, maze);
    await becomes(() => viewer.page.locator('#undo').isDisabled(), true);
  });
}

test('the keyboard edits too, and a reload keeps the edits', async (t) => {
  const viewer = await open(t, FIELD);
  for (const key of ['m', 'ArrowRight']) await viewer.key(key);
  assert.equal((await viewer.swap(() => viewer.key('Shift+ArrowRight'))).lanes[0].cost, 10);
  for (const key of ['ArrowUp', 't']) await viewer.key(key);
  await viewer.swap(() => viewer.key('Enter'));
  await viewer.key('ArrowUp');
  const { maze, spec, trace } = await viewer.swap(() => viewer.key('g'));
  assert.deepEqual([maze.goals, spec.maze.edits], [[[1, 2]], 'wall:1,4,e;cost:1,3,5;goal:1,2']);
  await viewer.goto();
  assert.equal((await viewer.hello()).trace, trace);
  assert.equal((await viewer.swap(() => viewer.key('z'))).spec.maze.edits, 'wall:1,4,e;cost:1,3,5');
});

test('rooms, loot and loops are added to the walls that are there', async (t) => {
  const viewer = await open(t, '/?width=16&height=16&seed=1&position=end&paused=true');
  let before = await cells(viewer, 'walls');
  for (const [button, item] of [
    ['Add loot', 2],
    ['Add rooms', 1],
    ['Add loops', 0],
  ]) {
    await viewer.swap(() => viewer.press(button));
    const walls = await cells(viewer, 'walls');
    const changed = walls.filter((wall, cell) => wall !== before[cell]).length;
    assert.ok(
      walls.every((wall, cell) => (wall & ~before[cell]) === 0),
      `${button} builds no wall`,
    );
    assert.ok(
      button === 'Add loot' ? changed === 0 : changed > 0 && changed < 80,
      `${button} changed ${changed}`,
    );
    if (item) assert.ok((await cells(viewer, 'items')).some((items) => items & item));
    before = walls;
  }
});

test('edits that outgrow a query are folded into a stored maze', async (t) => {
  const viewer = await open(
    t,
    '/?generator=empty&width=40&height=40&seed=1&solvers=bfs&position=end&paused=true',
  );
  const rows = Array.from({ length: 10 }, (_, row) => row + 2.5);
  const zigzag = rows.flatMap((y, row) => (row % 2 ? [39.5, 0.5] : [0.5, 39.5]).map((x) => [x, y]));
  await viewer.press('Paint terrain');
  assert.ok((await viewer.swap(() => viewer.drag(...zigzag))).spec.maze.id);
  await viewer.swap(() => viewer.drag([5.5, 30.5]));
  assert.equal((await cells(viewer, 'terrain')).filter((cost) => cost === 5).length, 401);
  await becomes(() => new URL(viewer.page.url()).searchParams.get('edits'), 'cost:5,30,5');
});

test('a refused change is said, and the maze stays', async (t) => {
  const viewer = await open(t, FINISHED);
  const { trace } = await viewer.hello();
  await viewer.page.getByLabel('Width').fill('1000000000');
  await viewer.key('Enter');
  await viewer.shows('#toast', /width/);
  await becomes(() => viewer.page.getByLabel('Width').inputValue(), '9');
  assert.equal((await viewer.hello()).trace, trace);
  await viewer.swap(() => viewer.press('New maze'));
});

test('undo brings back a maze that a new one or a lesson replaced', async (t) => {
  const viewer = await open(t, FINISHED);
  const { trace } = await viewer.swap(() => viewer.press('Add loot'));
  await viewer.swap(() => viewer.press('New maze'));
  assert.equal((await viewer.swap(() => viewer.press('Undo'))).trace, trace);
  await viewer.share();
  await viewer.press('Lessons');
  await viewer.swap(() => viewer.page.getByRole('button', { name: 'ignores mud' }).click());
  assert.equal((await viewer.swap(() => viewer.press('Undo'))).trace, trace);
});

test('a feature with no space is refused in plain words, until the next change', async (t) => {
  const viewer = await open(t, '/?width=5&height=5&seed=3&rooms=1&position=end&paused=true');
  await viewer.press('Add rooms');
  await becomes(() => viewer.text('#toast-text'), 'This maze has no space for more rooms.');
  assert.ok(await viewer.page.locator('#undo').isDisabled());
  await viewer.swap(() => viewer.press('Add loot'));
  assert.ok(await viewer.page.locator('#toast').isHidden());
});

test('a dropped file is loaded, or refused with the reason', async (t) => {
  const viewer = await open(t, FINISHED);
  const { maze, lanes } = await viewer.swap(() =>
    viewer.drop('maze.txt', '#####\n#A  #\n### #\n#B  #\n#####\n'),
  );
  assert.deepEqual([maze.width, maze.start, lanes[2].cost], [5, [1, 1], 6]);

  const broken = 'type octile\nheight 9\nwidth 9\nmap\n...\n';
  await viewer.drop('<b>cut.map', broken);
  const { detail } = (await server.api('POST', '/mazes', broken)).json;
  await becomes(() => viewer.text('#toast-text'), `<b>cut.map was not loaded. ${detail}`);

  await viewer.swap(() => viewer.drop('bare.txt', '#####\n#   #\n# # #\n#   #\n#####\n'));
  await viewer.shows('#reading', /bare.txt.* the start at \(1,\s1\) and the goal at \(3,\s3\)/);
});

test('every download holds the maze on show', async (t) => {
  const viewer = await open(t, FINISHED);
  const { maze, lanes } = await viewer.hello();
  const download = async (name) => {
    const [file] = await Promise.all([
      viewer.page.waitForEvent('download'),
      viewer.page.locator('#files-dialog').getByRole('button', { name, exact: true }).click(),
    ]);
    return readFileSync(await file.path());
  };
  await viewer.press('Files');
  assert.equal(JSON.parse(await download('JSON')).id, maze.id);
  for (const name of ['Text', 'Moving AI', 'Micromouse', 'PNG', 'Tiled map']) {
    assert.equal(
      (await server.api('POST', '/solve', await download(name))).json.results[0].status,
      'found',
      name,
    );
  }
  assert.ok((await download('Answer (SVG)')).length > (await download('Puzzle (SVG)')).length);
  const { events } = JSON.parse(await download(lanes[2].title));
  assert.equal(events.filter(({ type }) => type === 'expanding').length, lanes[2].expanded);
});

test('a log becomes a lane, parked on its wrong step, that the link shows to others', async (t) => {
  const viewer = await open(t, FIELD);
  const title = '<img src=x> mine';
  const { lanes, phases } = await viewer.swap(async () => {
    await viewer.drop(
      'run.log',
      Buffer.from('\ufeff0,4\r\n1,4\r\n2,4\r\n2,3\r\n3,4\r\n', 'utf16le'),
    );
    await viewer.page.getByLabel('Name', { exact: true }).fill(title);
    await viewer.press('Check it');
  });
  assert.deepEqual(
    [lanes[0].check.step, lanes[0].check.cells, lanes[1].solver],
    [
      3,
      [
        [2, 3],
        [3, 4],
      ],
      'astar',
    ],
  );
  await becomes(viewer.position, phases.at(-1).from + 4);

  const teacher = await visit(t, browser, viewer.page.url());
  await becomes(teacher.position, phases.at(-1).from + 4);
  await becomes(() => teacher.text('#sentence'), lanes[0].check.detail);
  await becomes(() => teacher.text('#caption-title'), `${title} goes wrong.`);
  const [red, green] = await teacher.colourAt([2.5, 3.5 - 0.72]);
  assert.ok(red > 150 && green < 80, 'the cell at fault has a red ring');
  await teacher.finish();
  assert.match((await teacher.texts('#ranking tr')).at(-1), /mine[^]*wrong/);
  await teacher.press('Show the step');
  await becomes(teacher.position, phases.at(-1).from + 4);

  await viewer.press('Solvers');
  const grown = await viewer.swap(() => viewer.press('Add a solver'));
  assert.deepEqual(grown.lanes[0].check, lanes[0].check);
});

test('a log that cannot be read is refused in its form', async (t) => {
  const viewer = await open(t, FIELD);
  await viewer.press('Files');
  await viewer.press('Check my search');
  await viewer.page.getByLabel('Log', { exact: true }).fill('it does not work\n');
  await viewer.press('Check it');
  await viewer.shows('#log-problem', /names no cell/);
});
