// Starts the peers. Each gives its port, its process, and a way to publish to /subscribe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import WebSocket from 'ws';
import { freePort } from '../support/cluster.js';
import { eventually, root } from '../support/server.js';

async function startPeer(port, program, args) {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  const publisher = await eventually(() => {
    if (child.exitCode !== null) throw new Error(`${program} ended with ${child.exitCode}`);
    const socket = new WebSocket(`ws://127.0.0.1:${port}/publish`);
    return once(socket, 'open').then(() => socket, () => false);
  });
  return {
    port,
    pid: child.pid,
    publish: (text) => publisher.send(text),
    async stop() {
      publisher.terminate();
      kill();
      await once(child, 'close');
    },
  };
}

export async function startWs() {
  const port = await freePort();
  return startPeer(port, process.execPath, [join(root, 'tests/bench/fanout-ws.js'), port]);
}

export async function startNchan() {
  const port = await freePort();
  const directory = mkdtempSync(join(tmpdir(), 'mazecast-nchan-'));
  process.on('exit', () => rmSync(directory, { recursive: true }));
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  writeFileSync(
    join(directory, 'nginx.conf'),
    `load_module ${process.env.NCHAN_MODULE ?? '/usr/lib/nginx/modules/ngx_nchan_module.so'};
     daemon off; master_process off; pid nginx.pid; error_log stderr crit;
     events { worker_connections 8192; }
     http {
       access_log off; ${scratch.join(' ')}
       server {
         listen 127.0.0.1:${port};
         nchan_channel_id run;
         location /publish { nchan_publisher websocket; nchan_message_buffer_length 1; }
         location /subscribe { nchan_subscriber websocket; nchan_subscriber_first_message newest; }
       }
     }`,
  );
  return startPeer(port, 'nginx', ['-e', 'stderr', '-p', directory, '-c', join(directory, 'nginx.conf')]);
}
