// The bundled page holds this script itself. It opens the stream that main.js is about to ask for.

import { readAddress } from './model/links.js';
import { randomSeed, withPlayback } from './model/spec.js';
import { autoplay } from './net/autoplay.js';
import { dial, headStart, streamPath } from './net/head-start.js';

if (!('mazecast' in globalThis)) {
  const root = new URL(document.baseURI);
  headStart.seed = randomSeed();
  const { runId, query, playback } = readAddress(new URL(location.href), root, headStart.seed);
  const asked = runId ? new URLSearchParams() : withPlayback(query, playback ?? autoplay());
  headStart.dialled = dial(new URL(`api/v1/${streamPath(runId, asked)}`, root));
}
