// Hashes of what a stream sends for one algorithm, byte for byte but whatever the batching.
import { createHash } from 'node:crypto';
import { openStream } from './stream.js';

const SIZE = 'width=23&height=17&seed=42';
const FEATURES = 'loops=0.3&rooms=2&terrain=0.3&loot=3&edits=wall:3,4,e;rooms:1;loops:0.1;terrain:0.1;loot:2';

/** For each kind of algorithm: the streams that pin one, and which phase its snapshot is taken in. */
const KINDS = {
  generators: {
    phase: 0,
    queries: (name) => [`generator=${name}&${SIZE}&solvers=bfs`, `generator=${name}&${SIZE}&${FEATURES}&solvers=bfs`],
  },
  solvers: {
    phase: -1,
    queries: (name) => [
      `generator=scatter&${SIZE}&moves=8&solvers=${name}`,
      `generator=kruskal&${SIZE}&${FEATURES}&solvers=${name}`,
      `generator=backtracker&${SIZE}&goal=22,0&goal=3,16&solvers=${name}`,
    ],
  },
};

export const PINNED_KINDS = Object.keys(KINDS);

/** The text of each message of that type, up to the point where `isDone(stream)`. */
async function record(server, query, type, isDone) {
  const texts = [];
  const stream = await openStream(server, `/stream?${query}`, { onText: (text) => texts.push(text) });
  await stream.until(isDone);
  stream.close();
  return { hello: stream.last.hello, texts: texts.filter((_, i) => stream.messages[i].type === type) };
}

const stepsOf = (text) => text.slice(text.indexOf('"steps":[') + '"steps":['.length, -']}'.length);
const hashOf = (texts) => createHash('sha256').update(texts.join(',')).digest('hex').slice(0, 32);

export async function pinOf(server, kind, name) {
  const [steps, snapshots] = [[], []];
  for (const query of KINDS[kind].queries(name)) {
    const all = await record(server, `${query}&mode=all`, 'steps', (stream) => stream.closeCode);
    steps.push(...all.texts.map(stepsOf));
    const { from, to } = all.hello.phases.at(KINDS[kind].phase);
    const paused = `${query}&paused=true&position=${Math.ceil((from + to) / 2)}`;
    snapshots.push(...(await record(server, paused, 'snapshot', (stream) => stream.snapshots)).texts);
  }
  return { steps: hashOf(steps), snapshot: hashOf(snapshots) };
}
