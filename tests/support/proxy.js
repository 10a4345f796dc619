// A TLS proxy on loopback that serves one upstream under the sub-path /lab.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { scratch } from './command.js';

/** `names` is the certificate's subjectAltName. It signs itself, so `caFile` is that certificate. */
export async function startTlsProxy(upstream, names) {
  const caFile = join(scratch, `${names}.pem`);
  const keyFile = join(scratch, `${names}.key`);
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=proxy';
  execFileSync(
    'openssl',
    [
      ...request.split(' '),
      '-addext',
      `subjectAltName=${names}`,
      '-keyout',
      keyFile,
      '-out',
      caFile,
    ],
    { stdio: 'ignore' },
  );
  const sockets = new Set();
  const requests = [];
  const proxy = createServer(
    { key: readFileSync(keyFile), cert: readFileSync(caFile) },
    (outer) => {
      const inner = connect(new URL(upstream).port, '127.0.0.1');
      for (const socket of [outer, inner]) sockets.add(socket.on('error', () => {}));
      outer.once('data', (head) => {
        const text = head.toString('latin1');
        requests.push(text.split('\r\n')[0]);
        inner.write(text.replace(/^(\w+) \/lab\//, '$1 /'), 'latin1');
        outer.pipe(inner).pipe(outer);
      });
    },
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  const stop = () => {
    cut();
    proxy.close();
  };
  return { port: proxy.address().port, caFile, requests, cut, stop };
}
