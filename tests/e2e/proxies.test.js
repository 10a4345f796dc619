// The shipped configurations of Caddy and nginx, in front of a server that works and one that is gone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { startCaddy, startNginx } from '../support/cluster.js';
import { mazecast, output } from '../support/command.js';
import { binary, call, eventually, root, startServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

const KEY = 'a-key-that-no-log-may-show';
const PROXIES = { Caddy: startCaddy, nginx: (server) => startNginx('http', [server, server]) };

for (const [name, startProxy] of Object.entries(PROXIES)) {
  test(`behind ${name}`, async (t) => {
    const server = await startServer({ args: ['--trusted-proxies', '1', '--api-key', KEY] });
    const proxy = await startProxy(server);
    t.after(() => proxy.stop());
    const share = `share --json --paused --server ${proxy.url} --api-key ${KEY}`;
    const run = JSON.parse(await output(share));

    await t.test(`${name} passes the page and streams, and hides the metrics`, async () => {
      assert.match((await call(`${proxy.url}/r/${run.id}`)).text, /<html/);
      const stream = await openStream(proxy, `/runs/${run.id}/stream`, { origin: proxy.url });
      await stream.reach(0);
      stream.close();
      assert.equal((await call(`${proxy.url}/metrics`)).status, 404);
    });

    assert.equal(await server.stop(), 0);

    await t.test(`${name} logs a 502 without the key, the host token or the run's id`, async () => {
      const headers = { 'X-API-Key': KEY, Authorization: `Bearer ${run.host_token}`, Referer: run.url };
      const answer = await call(`${proxy.url}/api/v1/runs/${run.id}`, 'PATCH', { playback: {} }, headers);
      assert.equal(answer.status, 502);
      await eventually(() => /PATCH.*502/.test(proxy.log()));
      for (const secret of [KEY, run.host_token, run.id]) assert.ok(!proxy.log().includes(secret), proxy.log());
    });

    await t.test(`share blames the 502 of ${name} on the server behind it, not on the address`, async () => {
      const { code, out, err } = await mazecast(share.replace('--json ', ''));
      assert.deepEqual([code, out], [3, '']);
      assert.match(err, /a proxy answered HTTP 502: the server behind it is down/);
    });
  });
}

test('Caddy gives up an idle connection well before the server does', () => {
  const env = { ...process.env, DOMAIN: 'maze.example.org' };
  const adapted = execFileSync('caddy', ['adapt', '--config', join(root, 'docker/Caddyfile')], { env, stdio: 'pipe' });
  const nanoseconds = Number(/"keep_alive":\{[^}]*"idle_timeout":(\d+)/.exec(adapted)[1]);
  const help = execFileSync(binary('mazecast-server'), ['--help']);
  assert.ok(nanoseconds / 1e9 <= Number(/^ +--idle-seconds[^]*?default (\d+)/m.exec(help)[1]) / 2);
});

test('nginx reloads by the command that the docs give, and its viewers stay', async (t) => {
  const server = await startServer();
  const nginx = await startNginx('http', [server, server]);
  t.after(() => Promise.all([nginx.stop(), server.stop()]));
  const stream = await openStream(nginx, '/stream?seed=1&paused=true');
  await stream.reach(0);
  nginx.reload();
  stream.send({ type: 'playback', position: 1 });
  await stream.reach(1);
  stream.close();
  assert.equal((await call(`${nginx.url}/healthz`)).status, 200);
});
