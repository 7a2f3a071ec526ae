import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as send } from 'node:https';
import { join } from 'node:path';

/** One request to the proxy. A fault answers it with one of these methods, or with none to leave it hanging. */
class Call {
  at = Date.now();
  isOpen = true;
  /** Once set, nothing more reaches the client, not even the end. */
  isSilenced = false;
  #cluster;
  #request;
  #response;

  constructor(cluster, request, response) {
    const { pathname, searchParams } = new URL(request.url, 'https://proxy');
    this.#cluster = cluster;
    this.#request = request;
    this.#response = response;
    this.method = request.method;
    this.path = pathname;
    this.query = searchParams;
    this.headers = { ...request.headers };
    this.resource = pathname.split('/').at(-1);
    this.isWatch = searchParams.has('watch');
    this.isList = searchParams.get('limit') > 1;
    response.on('close', () => (this.isOpen = false));
  }

  /** Sends it on, with any change to `path`, `query` and `headers`. `relay` may delay, change or cut each chunk. */
  forward(relay = (chunk) => this.write(chunk)) {
    const { server, caFile } = this.#cluster;
    const options = { method: this.method, headers: this.headers, ca: readFileSync(caFile) };
    const upstream = send(`${server}${this.path}?${this.query}`, options);
    const pump = async () => {
      const [answer] = await once(this.#request.pipe(upstream), 'response');
      const { 'content-length': _, ...headers } = answer.headers;
      this.status = answer.statusCode;
      this.contentType = headers['content-type'];
      if (!this.isSilenced) this.#response.writeHead(answer.statusCode, headers).flushHeaders();
      for await (const chunk of answer) await relay(chunk);
      this.end();
    };
    upstream.on('error', () => {});
    this.#response.on('close', () => upstream.destroy());
    pump().catch(() => this.isSilenced || this.cut());
  }

  /** Resolves once the bytes have left. */
  write(chunk) {
    const isShut = this.isSilenced || !this.isOpen || this.#response.writableEnded;
    return new Promise((done) => (isShut ? done() : this.#response.write(chunk, done)));
  }

  end() {
    if (!this.isSilenced) this.#response.end();
  }

  cut() {
    this.#response.destroy();
  }

  answer(status, headers = {}, body = JSON.stringify({ kind: 'Status', code: status, message: 'injected' })) {
    this.status = status;
    this.#response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);
  }
}

/** The API server's own certificate and key, which are good for loopback. */
export function servingPair({ caFile, folder }) {
  return { cert: readFileSync(caFile), key: readFileSync(join(folder, 'apiserver.key')) };
}

/** Stands on loopback in front of a test cluster's API server, with that server's certificate. */
export async function startFaultProxy(cluster) {
  const faults = [];
  const calls = [];
  const server = createServer(servingPair(cluster), (request, response) => {
    const call = new Call(cluster, request, response);
    calls.push(call);
    const fault = faults.find(({ matches, left }) => left > 0 && matches(call));
    if (!fault) return call.forward();
    fault.left--;
    return fault.act(call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const open = () => calls.filter(({ isOpen }) => isOpen);
  return {
    server: `https://127.0.0.1:${server.address().port}`,
    calls,
    open,
    /** The latest fault that matches a request handles it. */
    inject(matches, act, times = Infinity) {
      faults.unshift({ matches, act, left: times });
    },
    heal() {
      faults.length = 0;
    },
    cutAll() {
      server.closeAllConnections();
    },
    /** As a dropped route does: open connections carry nothing for good, and new requests hang until `heal`. */
    silence() {
      for (const call of open()) call.isSilenced = true;
      this.inject(
        () => true,
        () => {},
      );
    },
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
