import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kubeconfigFor } from '@taintmap/test-cluster';
import { afterAll, expect, test } from 'vitest';
import { proxyFor } from '../connection/proxy.ts';
import { resolveTarget } from './target.ts';

const folder = mkdtempSync(join(tmpdir(), 'taintmap-kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));

function targetOf(text, context?) {
  const kubeconfig = join(folder, 'config');
  writeFileSync(kubeconfig, text);
  return resolveTarget({ kubeconfig, env: {} }, context);
}

const server = 'https://api.cluster.invalid';
const config = (cluster = {}, user = {}) => kubeconfigFor('prod', { server, ...cluster }, user);

test.each([
  ['kind: Pod', 'is not of kind Config'],
  ['contexts: 3', 'has no list under "contexts"'],
  ['', 'has no context'],
  [config().replace('"cluster": "prod"', '"cluster": "gone"'), 'names the cluster "gone"'],
  [config().replace('"user": "prod"', '"user": "gone"'), 'names the user "gone"'],
  [config({ server: undefined }), 'has a cluster with no server'],
  [config({ server: 'ftp://a' }), 'not an http or https address'],
  [config({ 'certificate-authority': 'ca.crt' }), `names ${join(folder, 'ca.crt')}, which cannot be read`],
  [config({ 'certificate-authority-data': 'YQ==', 'insecure-skip-tls-verify': true }), 'sets both'],
])('a kubeconfig that cannot be used says why (%#)', (text, words) => {
  expect(() => targetOf(text)).toThrow(words);
});

test('an unknown context is answered with those that there are', () => {
  expect(() => targetOf(config(), 'prd')).toThrow(
    expect.objectContaining({ next: expect.stringContaining('It has prod.') }),
  );
});

test('a fault in the YAML is given by its line, without the text around it', () => {
  expect(() => targetOf('users:\n- user: {token: s3cret\n  x: [')).toThrow(
    /^(?!.*s3cret).*not valid YAML \(line \d\)/s,
  );
});

test('a relative path starts from the kubeconfig, and a bare command from PATH', () => {
  const userOf = (user) => targetOf(config({}, user)).user;
  expect(userOf({ tokenFile: 'token' }).tokenFile).toBe(join(folder, 'token'));
  expect(userOf({ exec: { command: './login' } }).exec.command).toBe(join(folder, 'login'));
  expect(userOf({ exec: { command: 'aws' } }).exec.command).toBe('aws');
});

test('no credential is sent in the clear, and no password is shown', () => {
  expect(targetOf(config({ server: 'http://127.0.0.1:8001' }, { token: 't' })).user.token).toBeUndefined();
  expect(targetOf(config({ server: 'https://me:pw@a.invalid/k8s/' })).server).toBe('https://a.invalid/k8s');
});

test.each([
  [server, '', true],
  [server, '*', false],
  [server, 'other.invalid, cluster.invalid', false],
  [server, '.cluster.invalid', false],
  [server, '*.CLUSTER.invalid', false],
  [server, '.api.cluster.invalid', true],
  [server, 'uster.invalid', true],
  [server, 'cluster.invalid:443', false],
  [server, 'cluster.invalid:6443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://192.0.2.7', '192.0.2.128/25', true],
  ['https://[2001:db8::1]:6443', '2001:db8::/32', false],
  ['https://127.0.0.1:6443', '', false],
  ['http://api.cluster.invalid', '', false],
])('%s with NO_PROXY=%s goes through HTTPS_PROXY: %s', (address, NO_PROXY, isProxied) => {
  const proxy = proxyFor(targetOf(config({ server: address })), {
    HTTPS_PROXY: 'proxy.invalid:3128',
    NO_PROXY,
  });
  expect(proxy?.href).toBe(isProxied ? 'http://proxy.invalid:3128/' : undefined);
});

test('proxy-url wins over the environment', () => {
  const target = targetOf(config({ 'proxy-url': 'http://own.invalid' }));
  expect(proxyFor(target, { HTTPS_PROXY: 'proxy.invalid', NO_PROXY: '*' }).host).toBe('own.invalid');
});
