// Programs replay what a release sent them, so these hashes may never change.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { PINNED_KINDS, pinOf } from '../support/pins.js';
import { startServer } from '../support/server.js';

const pins = JSON.parse(readFileSync(new URL('../fixtures/pinned-streams.json', import.meta.url)));
const server = await startServer();
after(() => server.stop());

for (const kind of PINNED_KINDS) {
  test(`all ${kind} send the steps and snapshots that were pinned`, async () => {
    const sent = {};
    for (const { name } of (await server.api('GET', '/algorithms')).json[kind]) {
      sent[name] = await pinOf(server, kind, name);
    }
    assert.deepEqual(sent, pins[kind]);
  });
}
