// A peer: Node's ws, passing what is published at /publish to everyone else.
import { WebSocketServer } from 'ws';

const subscribers = new Set();
const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2]) });
server.on('connection', (socket, { url }) => {
  socket.on('error', () => socket.terminate());
  socket.on('close', () => subscribers.delete(socket));
  if (url !== '/publish') subscribers.add(socket);
  socket.on('message', (bytes) => {
    for (const subscriber of subscribers) subscriber.send(bytes, { binary: false });
  });
});
