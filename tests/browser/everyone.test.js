// Accessibility, touch, reduced motion and the palettes.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { eventually, startServer } from '../support/server.js';
import { becomes, DESKTOP, FINISHED, launch, PHONE, visit } from './support.js';

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path, options) => visit(t, browser, server.url + path, options);

async function audit({ page }, scope = 'html') {
  const { violations } = await page.evaluate(
    (within) => window.axe.run(within, { resultTypes: ['violations'] }),
    scope,
  );
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
    [],
  );
}

for (const [name, options] of [
  ['a light desktop', DESKTOP],
  ['a dark phone', { ...PHONE, colorScheme: 'dark' }],
]) {
  test(`axe finds nothing serious on ${name}`, async (t) => {
    const viewer = await open(t, FINISHED, options);
    await viewer.page.evaluate(axe.source);
    await audit(viewer);
    await becomes(
      () => viewer.page.evaluate(() => document.documentElement.scrollWidth),
      options.viewport.width,
    );
    for (const menu of [
      'Maze',
      'Solvers',
      'Lessons',
      'Compare',
      'Keys and display',
      'Share',
      'Files',
      'Check my search',
    ]) {
      if (menu !== 'Check my search') await viewer.key('Escape');
      await viewer.press(menu);
      if (menu === 'Compare') await viewer.shows('#compare-status', /Mean/);
      await audit(viewer, 'dialog[open]');
    }
  });
}

test('on a phone a tap inspects, a pinch zooms and a finger draws', async (t) => {
  const viewer = await open(
    t,
    '/?generator=empty&width=9&height=9&seed=1&solvers=bfs,astar&position=end&paused=true',
    PHONE,
  );
  const devtools = await viewer.context.newCDPSession(viewer.page);
  const touch = (type, ...points) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const [x, y] = await viewer.screenAt([4.5, 4.5]);
  await viewer.page.touchscreen.tap(x, y);
  await viewer.shows('#inspector', /\(4,\s4\)/);
  await viewer.page.touchscreen.tap(x, y);

  await touch('touchStart', [x - 30, y], [x + 30, y]);
  for (const reach of [45, 60]) await touch('touchMove', [x - reach, y], [x + reach, y]);
  await touch('touchEnd');
  await becomes(() => viewer.read(({ painter }) => painter.camera.zoom.toFixed(1)), '2.0');

  await viewer.press('Draw walls');
  const { spec } = await viewer.swap(async () => {
    await touch('touchStart', await viewer.screenAt([4, 4]));
    await touch('touchMove', await viewer.screenAt([4, 6]));
    await touch('touchEnd');
  });
  assert.equal(spec.maze.edits, 'wall:4,4,w wall:4,5,w');
});

test("a phone held sideways shows a cell's details, and the panels on request", async (t) => {
  const viewer = await open(t, FINISHED, { ...PHONE, viewport: { width: 844, height: 390 } });
  await viewer.page.touchscreen.tap(...(await viewer.screenAt([0.5, 1.5], 2)));
  await viewer.shows('#inspector', /g, cost[^]*h, estimate[^]*f = g \+ h[^]*Parent/);
  const covered = await viewer.page.locator('#run-until').evaluate((button) => {
    const { left, width, bottom } = button.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, bottom - 2) !== button;
  });
  assert.ok(!covered, 'the card is above the timeline');

  assert.ok(await viewer.page.locator('#details').isHidden());
  await viewer.press('Explanations and results');
  await becomes(() => viewer.page.locator('#sentence').isVisible(), true);
  await viewer.page.locator('#ranking').scrollIntoViewIfNeeded();
  const table = await viewer.page.locator('#ranking').boundingBox();
  const stage = await viewer.page.locator('#stage').boundingBox();
  assert.ok(table.x >= stage.x + stage.width, 'the results are beside the panes');
  assert.ok(table.y + table.height <= stage.y + stage.height + 1, 'and scroll into view');
});

test('the style sheets use nothing that leaves Safari 15.4 without colours or layout', () => {
  const folder = new URL('../../static/styles/', import.meta.url);
  for (const name of readdirSync(folder)) {
    const rules = readFileSync(new URL(name, folder), 'utf8').replace(/\/\*[^]*?\*\//g, '');
    assert.equal(rules.match(/light-dark\(|color-mix\(|&|@media[^{]*[<>]/g), null, name);
  }
});

test('without popovers a refusal still shows, above the sheet that caused it', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      for (const name of ['popover', 'showPopover', 'hidePopover'])
        delete HTMLElement.prototype[name];
    });
  const viewer = await open(t, FINISHED, { ...PHONE, prepare });
  await viewer.press('Maze');
  await viewer.page.getByLabel('Width').fill('1000000000');
  await viewer.key('Enter');
  await viewer.shows('#maze-dialog #toast', /width/);
});

test('with reduced motion nothing plays until asked', async (t) => {
  const viewer = await open(t, '/', { ...DESKTOP, reducedMotion: 'reduce' });
  await becomes(viewer.position, (await viewer.hello()).step_count);
  const { step_count: end } = await viewer.swap(() => viewer.key('n'));
  await becomes(viewer.position, end);
  await viewer.key('Space');
  await eventually(async () => (await viewer.position()) < end);
});

test('the theme and the colour-blind palette change the canvas, and last', async (t) => {
  const viewer = await open(t, FINISHED);
  const seen = [await viewer.pictures()];
  await viewer.key('?');
  await viewer.shows('#keys', /Play or pause/);
  for (const [name, value] of [
    ['Colours', 'safe'],
    ['Theme', 'dark'],
  ]) {
    await viewer.page.getByLabel(name).selectOption(value);
    seen.push(await viewer.pictures());
  }
  assert.equal(new Set(seen.map(String)).size, 3);
  await viewer.goto();
  await becomes(() => viewer.pictures(), seen[2]);
});
