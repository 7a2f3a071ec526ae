import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Whatever address a client asks for, it is joined to the test cluster. */
async function listen(server, cluster) {
  const sockets = new Set();
  const track = (socket) => (sockets.add(socket), socket.on('error', () => {}));
  await once(server.on('connection', track).listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    host: `127.0.0.1:${server.address().port}`,
    join: (socket) => socket.pipe(track(connect(new URL(cluster.server).port, '127.0.0.1'))).pipe(socket),
  };
}

/** An HTTP proxy that wants a password. `asked` has the address of each CONNECT. */
export async function startHttpTunnel(cluster) {
  const server = createHttpServer();
  const { host, join } = await listen(server, cluster);
  const asked = [];
  server.on('connect', ({ url, headers }, socket) => {
    asked.push(url);
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:hunter2')}`)
      return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    return join(socket);
  });
  return { host, asked, url: `http://me:hunter2@${host}` };
}

/** A SOCKS 5 proxy. `asked` has each host name. */
export async function startSocksTunnel(cluster) {
  const server = createServer();
  const { host, join } = await listen(server, cluster);
  const asked = [];
  server.on('connection', (socket) =>
    socket.once('data', () => {
      socket.write(Buffer.from([5, 0]));
      socket.once('data', (request) => {
        asked.push(request.subarray(5, -2).toString());
        socket.write(Buffer.from([5, 0, 0, 1, 127, 0, 0, 1, 0, 0]));
        join(socket);
      });
    }),
  );
  return { asked, url: `socks5://${host}` };
}
