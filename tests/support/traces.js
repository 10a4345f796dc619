// Whole traces and snapshots from a real server, in the page's own model.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import WebSocket from 'ws';
import { Replica } from '../../static/model/replica.js';

/** `under` is a run's path, for its stream. */
export function tracesFrom(server, under = '') {
  const connect = (query) =>
    new WebSocket(
      `${server.url.replace('http', 'ws')}/api/v1/${under}stream?${query.replace(/^&/, '')}`,
    );

  async function allSteps(query) {
    const messages = [];
    const socket = connect(`${query}&mode=all`).on('message', (data) =>
      messages.push(JSON.parse(data)),
    );
    assert.equal((await once(socket, 'close'))[0], 1000);
    return { hello: messages[0], steps: messages.flatMap((message) => message.steps ?? []) };
  }

  function snapshotAt(query, position, replica = new Replica()) {
    const clock = position === undefined ? '' : `&position=${position}&paused=true`;
    const socket = connect(`${query}${clock}&lean=true`);
    return new Promise((resolve, reject) => {
      socket.on('error', reject).on('message', (data) => {
        const message = JSON.parse(data);
        if (message.type === 'hello') replica.takeHello(message);
        if (message.type !== 'snapshot') return;
        replica.takeSnapshot(message);
        if (message.part < message.parts || message.sketch) return;
        socket.close();
        resolve({ ...replica.scene, parts: message.parts });
      });
    });
  }

  /** Yields the scene after each step, with that step; of a long trace, only its `most` first and last. */
  async function* play(query, most = Infinity) {
    const replica = new Replica();
    const [{ steps }] = await Promise.all([allSteps(query), snapshotAt(query, 0, replica)]);
    for (const [from, step] of steps.entries()) {
      replica.takeSteps({ from, steps: [step] });
      if (from < most || from >= steps.length - most) yield { scene: replica.scene, step };
    }
  }

  return { allSteps, snapshotAt, play };
}
