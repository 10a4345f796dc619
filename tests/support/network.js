// A network on loopback, between a page and the server, that counts, throttles and fails to order.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const PACKET_BYTES = 1460;

/** One direction of a link, which all connections share. */
class Wire {
  bytes = 0;
  #freeAt = 0;

  /** How long until a packet has left, and until it has arrived. */
  carry(size, { bytesPerSecond, roundTripMs }) {
    const now = performance.now();
    this.#freeAt = Math.max(this.#freeAt, now) + (1000 * size) / bytesPerSecond;
    return { left: this.#freeAt - now, arrived: this.#freeAt - now + roundTripMs / 2 };
  }
}

const sleep = (ms) => ms >= 1 && new Promise((done) => setTimeout(done, ms));

export class Network {
  /** `up`; `cut` resets every connection; `dead` swallows everything without a word. */
  mode = 'up';
  /** For a request's first line: `hang` loses it, `mute` loses its answer, a number is the answer. */
  fate = () => undefined;
  bytesPerSecond = Infinity;
  roundTripMs = 0;
  /** The first line of each request. */
  requests = [];
  down = new Wire();
  up = new Wire();
  #pairs = new Set();
  #server = createServer({ noDelay: true }, (socket) => this.#accept(socket));

  static async before(url) {
    const network = new Network();
    network.upstream = url;
    await once(network.#server.listen(0, '127.0.0.1').unref(), 'listening');
    network.url = `http://127.0.0.1:${network.#server.address().port}`;
    return network;
  }

  cut() {
    this.mode = 'cut';
    for (const { close } of this.#pairs) close();
  }

  /** Connections that are open now stay dead, even after `mend`. */
  die() {
    this.mode = 'dead';
    for (const pair of this.#pairs) pair.deaf = pair.mute = true;
  }

  /** Only websockets stay dead: a browser would else try its idle connections one by one. */
  mend() {
    this.mode = 'up';
    this.fate = () => undefined;
    for (const pair of this.#pairs) if (pair.mute && !pair.streams) pair.close();
  }

  stop() {
    this.cut();
    this.#server.close();
  }

  #accept(page) {
    if (this.mode === 'cut') return void page.destroy();
    const server = connect({ port: new URL(this.upstream).port, host: '127.0.0.1', noDelay: true });
    const dead = this.mode === 'dead';
    const close = () => {
      this.#pairs.delete(pair);
      for (const socket of [page, server]) socket.destroy();
    };
    // TCP's handshake costs a round trip before the first request.
    const pair = { close, deaf: dead, mute: dead, setUp: sleep(this.roundTripMs) };
    this.#pairs.add(pair);
    this.#relay(page, server, this.up, (chunk) => this.#admit(chunk, pair, page), pair).then(close);
    this.#relay(server, page, this.down, () => !pair.mute, pair).then(
      () => pair.mute || page.end(),
    );
  }

  #admit(chunk, pair, page) {
    const line = /^[A-Z]+ \/\S*(?= HTTP)/.exec(chunk.toString('latin1'))?.[0];
    if (line) {
      const fate = this.fate(line);
      this.requests.push(line);
      pair.streams = /\/stream\b/.test(line);
      pair.deaf ||= fate !== undefined && fate !== 'mute';
      pair.mute ||= fate !== undefined;
      if (typeof fate === 'number')
        page.end(`HTTP/1.1 ${fate} Proxy\r\nContent-Length: 0\r\nConnection: close\r\n\r\n`);
    }
    return !pair.deaf;
  }

  /** Reads no faster than the wire carries, so that the sender feels the link. */
  async #relay(from, to, wire, passes, pair) {
    let arrival = Promise.resolve();
    from.on('error', () => {});
    await pair.setUp;
    try {
      for await (const chunk of from) {
        if (!passes(chunk)) continue;
        const size = Number.isFinite(this.bytesPerSecond) ? PACKET_BYTES : chunk.length;
        for (let first = 0; first < chunk.length; first += size) {
          const packet = chunk.subarray(first, first + size);
          const { left, arrived } = wire.carry(packet.length, this);
          const flown = sleep(arrived);
          arrival = arrival.then(async () => {
            await flown;
            wire.bytes += packet.length;
            to.write(packet);
          });
          await sleep(left - 2);
        }
      }
    } catch {
      // A reset ends the relay as a close does.
    }
    await arrival;
  }
}
