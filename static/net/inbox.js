// A socket's messages as text, in order, although inflating a compressed one takes a turn or two.

const MOST_BYTES = 1 << 20;

/** @param {ArrayBuffer} bytes in zlib's format */
async function inflate(bytes) {
  const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
  const reader = packed.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder();
  let text = '';
  for (let size = 0; ;) {
    const { value, done } = await reader.read();
    if (done) return text;
    size += value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      throw new RangeError('A message inflates to more than 1 MiB.');
    }
    text += decoder.decode(value, { stream: true });
  }
}

export class Inbox {
  #delivered = Promise.resolve();
  #deliver;
  #spoiled;

  /** @param {(text: string) => void} deliver @param {() => void} spoiled by a message that is unreadable */
  constructor(deliver, spoiled) {
    this.#deliver = deliver;
    this.#spoiled = spoiled;
  }

  /** @param {string | ArrayBuffer} data */
  add(data) {
    const delivery = this.#delivered
      .then(() => (typeof data === 'string' ? data : inflate(data)))
      .then(this.#deliver, this.#spoiled);
    // A fault in one delivery is reported, and does not hold up the next.
    this.#delivered = delivery.catch((error) => void Promise.reject(error));
  }

  emptied() {
    return this.#delivered;
  }
}
