import { randomInt } from 'node:crypto';
import { createServer, type Server } from 'node:net';

// Below the ephemeral range, so that no outgoing connection takes a port between the check and its use.
const FIRST_PORT = 20_000;
const BLOCKS = 2000;
const BLOCK_SIZE = 4;

export interface Ports {
  readonly etcd: number;
  readonly etcdPeer: number;
  readonly apiServer: number;
  release(): void;
}

function listen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once('error', () => resolve(undefined));
    server.listen(port, '127.0.0.1', () => resolve(server.unref()));
  });
}

/** A cluster listens on its block's first port for as long as it lives, which keeps other clusters off the rest. */
export async function reservePorts(): Promise<Ports> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const first = FIRST_PORT + randomInt(BLOCKS) * BLOCK_SIZE;
    const lock = await listen(first);
    if (!lock) continue;
    const probes = await Promise.all([1, 2, 3].map((offset) => listen(first + offset)));
    await Promise.all(probes.map((probe) => new Promise((done) => probe?.close(done) ?? done(undefined))));
    if (probes.every((probe) => probe !== undefined))
      return { etcd: first + 1, etcdPeer: first + 2, apiServer: first + 3, release: () => void lock.close() };
    lock.close();
  }
  throw new Error('Found no free ports on 127.0.0.1 for a control plane.');
}
