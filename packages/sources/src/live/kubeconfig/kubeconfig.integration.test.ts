import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findBinaries } from '@taintmap/test-cluster';
import { afterAll, expect, test } from 'vitest';
import { resolveTarget } from './target.ts';

const home = mkdtempSync(join(tmpdir(), 'taintmap-kubeconfigs-'));
afterAll(() => rmSync(home, { recursive: true }));

const context = (name, namespace?) => ({ name, context: { cluster: name, user: name, namespace } });
const cluster = (name, port, more?) => ({ name, cluster: { server: `https://127.0.0.1:${port}`, ...more } });
const user = (name, token, more?) => ({ name, user: { token, ...more } });

const FILES = {
  '.kube/config': {
    'current-context': 'home',
    contexts: [context('home')],
    clusters: [cluster('home', 1)],
    users: [user('home', 'h')],
  },
  a: {
    'current-context': 'a',
    contexts: [context('a', 'of-a')],
    clusters: [cluster('a', 2)],
    users: [user('a', 'a')],
  },
  b: {
    'current-context': 'b',
    contexts: [context('b')],
    clusters: [cluster('b', 3)],
    users: [user('b', 'b')],
  },
  'a-again': {
    contexts: [context('a')],
    clusters: [cluster('a', 4, { 'tls-server-name': 'other' })],
    users: [user('a', 'again', { as: 'someone' })],
  },
  'only-current': { 'current-context': 'b' },
  'only-user': { users: [user('b', 'split')] },
  twice: {
    'current-context': 'a',
    contexts: [context('a'), context('a', 'x')],
    clusters: [cluster('a', 5)],
    users: [user('a', 'a')],
  },
  empty: '',
  broken: 'contexts: [',
};

mkdirSync(join(home, '.kube'));
for (const [name, content] of Object.entries(FILES))
  writeFileSync(join(home, name), typeof content === 'string' ? content : JSON.stringify(content));

function kubectlChooses(env, flags) {
  const args = Object.entries<string>(flags).flatMap(([flag, value]) => (value ? `--${flag}=${value}` : []));
  const view = ['config', 'view', '--minify', '--raw', '-o=json', ...args];
  const { status, stdout } = spawnSync(join(findBinaries(), 'kubectl'), view, { env, encoding: 'utf8' });
  if (status !== 0) return 'a failure';
  const { contexts, clusters, users } = JSON.parse(stdout);
  const [{ name, context }, { cluster }, { user }] = [contexts[0], clusters[0], users[0]];
  return [name, context.namespace, cluster.server, cluster['tls-server-name'], user.token, user.as];
}

function taintmapChooses(env, { kubeconfig, context: wanted }) {
  try {
    const { context, namespace, server, cluster, user } = resolveTarget({ env, kubeconfig }, wanted);
    return [
      context,
      namespace,
      server,
      cluster.serverName,
      user.token,
      user.impersonation['Impersonate-User']?.[0],
    ];
  } catch (error) {
    expect(error.code).toMatch(/-kubeconfig$/);
    return 'a failure';
  }
}

test.each([
  ['the usual file', [], {}, 'home'],
  ['the first current context', ['a', 'b'], {}, 'a'],
  ['the first current context, the other way round', ['b', 'a'], {}, 'b'],
  ['the first entry of a name, whole', ['a', 'a-again'], {}, 'a'],
  ['entries from one file and the current context from a later one', ['a-again', 'a'], {}, 'a'],
  ['a context that is spread over files', ['only-current', 'only-user', 'a', 'b'], {}, 'b'],
  ['missing, empty and repeated files', ['absent', 'empty', '', 'b', 'b'], {}, 'b'],
  ['--context', ['a', 'b'], { context: 'b' }, 'b'],
  ['--kubeconfig over KUBECONFIG', ['a'], { kubeconfig: 'b' }, 'b'],
  ['--kubeconfig, which is merged with nothing', ['a'], { kubeconfig: 'b', context: 'a' }, undefined],
  ['a missing --kubeconfig', ['a'], { kubeconfig: 'absent' }, undefined],
  ['KUBECONFIG with no file that exists', ['absent'], {}, undefined],
  ['no current context', ['a-again'], {}, undefined],
  ['a current context that does not exist', ['only-current', 'a'], {}, undefined],
  ['a name that is twice in one file', ['twice'], {}, undefined],
  ['a broken file after a good one', ['a', 'broken'], {}, undefined],
])('as kubectl: %s', (_, names, { kubeconfig, context }, expected) => {
  const env = { HOME: home, KUBECONFIG: names.map((name) => name && join(home, name)).join(delimiter) };
  const flags = { context, kubeconfig: kubeconfig && join(home, kubeconfig) };
  const chosen = taintmapChooses(env, flags);
  expect(chosen).toEqual(kubectlChooses(env, flags));
  expect(Array.isArray(chosen) ? chosen[0] : undefined).toBe(expected);
});
