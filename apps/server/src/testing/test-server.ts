import { startServer } from '../server.ts';

export const TOKEN = 'test-token';

const logErrors = (level, message, fields) => level === 'error' && console.error(message, fields);

/** The real server in this process, on a free port. Paths are below /api/v1; a body makes it a POST. */
export async function startTestServer(source, { offers = [], log = logErrors, ...settings } = {}) {
  const server = await startServer({
    host: '127.0.0.1',
    ports: [0],
    initial: source,
    offers: () => offers,
    log,
    settings: {
      version: '0.0.0',
      token: TOKEN,
      allowedHosts: [],
      readOnly: false,
      uploads: true,
      record: false,
      maxUploadBytes: 2 ** 24,
      poolLabels: [],
      webRoot: import.meta.dirname,
      ...settings,
    },
  });
  const origin = `http://127.0.0.1:${server.port}`;
  const request = (path, body?, init = {}) =>
    fetch(`${origin}/api/v1${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      body: body === undefined ? undefined : JSON.stringify(body),
      ...init,
      headers: { authorization: `Bearer ${TOKEN}`, ...init.headers },
    });
  const json = async (path, body?) => (await request(path, body)).json();
  return { ...server, origin, request, json };
}
