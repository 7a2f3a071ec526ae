import { once } from 'node:events';
import { request } from 'node:https';

/** Of two with one name, the later counts. */
export function cookiesOf(setCookies) {
  const pairs = setCookies.map((line) => line.split(';')[0]);
  return [...new Map(pairs.map((pair) => [pair.split('=')[0], pair])).values()].join('; ');
}

/** Logs in at a provider whose certificate only `ca` vouches for. Gives the address to which it sends the browser. */
export async function logInAt(start, account, ca) {
  const cookies = [];
  let url = new URL(start);
  while (url.origin === new URL(start).origin) {
    const isForm = url.pathname.startsWith('/interaction/');
    const sent = request(url, {
      ca,
      method: isForm ? 'POST' : 'GET',
      headers: { cookie: cookiesOf(cookies) },
    });
    const [response] = await once(sent.end(isForm ? `account=${account}` : undefined), 'response');
    const { location, 'set-cookie': set = [] } = response.resume().headers;
    if (!location) throw new Error(`The provider answered ${response.statusCode} at ${url.pathname}.`);
    cookies.push(...set);
    url = new URL(location, url);
  }
  return url.href;
}
