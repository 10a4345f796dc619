// Makes the pictures in docs/images from the real page. Needs ffmpeg.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { root, startServer } from '../support/server.js';
import { eventually, launch, Viewer } from './support.js';

const RACE = '/?width=21&height=21&seed=11&loops=0.3&paused=true';
const FRAMES_A_SECOND = 20;
const BUILDING_FRAMES = 50;
const RACING_FRAMES = 110;
const LARGEST_GIF = 1.5e6;
const image = (name) => join(root, 'docs/images', name);

/** @returns {number[]} `count` evenly spaced positions, ending at `to` */
const spread = (from, to, count) =>
  Array.from({ length: count }, (_, index) =>
    Math.round(from + ((to - from) * (index + 1)) / count),
  );

async function animation(browser, url) {
  const viewer = await Viewer.open(browser, `${url}${RACE}&embed=true`, {
    viewport: { width: 1020, height: 460 },
  });
  const { from, to } = (await viewer.hello()).phases.at(-1);
  const frames = [];
  for (const position of [
    ...spread(0, from, BUILDING_FRAMES),
    ...spread(from, to, RACING_FRAMES),
  ]) {
    await viewer.seek(position);
    frames.push(await viewer.page.screenshot({ clip: { x: 0, y: 0, width: 1020, height: 400 } }));
  }
  const filter =
    'split[a][b];[a]palettegen=128[colours];[b][colours]paletteuse=dither=none:diff_mode=rectangle';
  const input = ['-f', 'image2pipe', '-framerate', String(FRAMES_A_SECOND), '-i', '-'];
  const output = ['-filter_complex', filter, '-final_delay', '250', image('race.gif')];
  execFileSync('ffmpeg', ['-y', '-loglevel', 'error', ...input, ...output], {
    input: Buffer.concat(frames),
  });
  if (statSync(image('race.gif')).size > LARGEST_GIF) throw new Error('race.gif is too large');
  await viewer.close();
}

async function screenshot(browser, url) {
  const viewer = await Viewer.open(browser, `${url}${RACE}&rooms=2&loot=5`);
  const { lanes } = await viewer.hello();
  await viewer.seek(Math.min(...lanes.map((lane) => lane.end)));
  await viewer.page.locator('#position').blur();
  await viewer.key('3');
  await viewer.nextFrame();
  await viewer.page.screenshot({ path: image('viewer.png') });
  await viewer.close();
}

const SHAPES = [
  'shape=hex&width=15&height=17&seed=3',
  'shape=triangle&width=39&height=22&seed=2&mask=heart',
  'shape=circle&height=10&seed=5',
  'width=33&height=33&seed=4&mask=star',
];
const SHAPE_SIDE = 400;

/** One pane of each, side by side. */
async function shapes(browser, url) {
  const panes = [];
  for (const shape of SHAPES) {
    const query = `${shape}&loops=0.1&solvers=astar&position=end&paused=true&embed=true`;
    const viewer = await Viewer.open(browser, `${url}/?${query}`, {
      viewport: { width: 420, height: 580 },
    });
    await eventually(() =>
      viewer.read((app) => app.painter.paint(app.session.scene, app.canvases)),
    );
    panes.push(await viewer.read(({ canvases }) => canvases[0].toDataURL()));
    await viewer.close();
  }
  const page = await browser.newPage({
    viewport: { width: SHAPES.length * SHAPE_SIDE, height: SHAPE_SIDE },
  });
  const style = `width: ${SHAPE_SIDE}px; height: ${SHAPE_SIDE}px; object-fit: none`;
  await page.setContent(
    `<body style="margin: 0; display: flex">${panes.map((pane) => `<img src="${pane}" style="${style}">`).join('')}`,
  );
  await page.screenshot({ path: image('shapes.png') });
}

const [server, browser] = await Promise.all([startServer(), launch()]);
await screenshot(browser, server.url);
await shapes(browser, server.url);
await animation(browser, server.url);
await Promise.all([browser.close(), server.stop()]);
