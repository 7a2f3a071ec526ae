import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { allowedProgram } from './kuberc.ts';

const home = mkdtempSync(join(tmpdir(), 'taintmap-kuberc-'));
afterAll(() => rmSync(home, { recursive: true }));
for (const folder of ['.kube', 'bin', 'other']) mkdirSync(join(home, folder));
const [onPath, elsewhere] = ['bin', 'other'].map((folder) => join(home, folder, 'login'));
for (const program of [onPath, elsewhere]) writeFileSync(program, '', { mode: 0o700 });

const HEAD = 'apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\n';
const DENY = `${HEAD}credentialPluginPolicy: DenyAll`;
const allow = (entries) =>
  `${HEAD}credentialPluginPolicy: Allowlist\ncredentialPluginAllowlist: [${entries}]`;

function programUnder(kuberc, command, env?) {
  writeFileSync(join(home, '.kube', 'kuberc'), kuberc);
  return allowedProgram('prod', command, { HOME: home, PATH: join(home, 'bin'), ...env });
}

test.each([
  ['an empty file', '', 'login', 'login'],
  ['no policy', HEAD, 'login', 'login'],
  ['a listed name, as the file that was checked', allow('{command: login}'), 'login', onPath],
  ['the field of 1.35', allow('{name: login}'), 'login', onPath],
  ['a name whose path is listed', allow(`{command: ${onPath}}`), 'login', onPath],
  ['a path whose name is listed', allow('{command: login}'), onPath, onPath],
  ['a listed name that is not installed', allow('{command: absent}'), 'absent', undefined],
])('allows %s', (_, kuberc, command, program) => {
  expect(programUnder(kuberc, command)).toBe(program);
});

test.each([
  [DENY, 'login', 'does not allow'],
  [`kind: Other\n---\n${DENY}`, 'login', 'does not allow'],
  [allow('{command: login}'), elsewhere, 'does not allow'],
  [allow('{command: absent}'), 'missing', 'does not allow'],
  [allow(''), 'login', 'no credentialPluginAllowlist'],
  [allow('{command: login}, {command: a/../b}'), 'login', 'entry 2'],
  [allow('{command: login, name: other}'), 'login', 'entry 1'],
  [`${HEAD}credentialPluginAllowlist: [{command: login}]`, 'login', 'the policy AllowAll'],
  [`${HEAD}credentialPluginPolicy: denyall`, 'login', 'unknown credentialPluginPolicy'],
  [`${DENY}\n  a: [`, 'login', 'not valid YAML'],
])('refuses (%#)', (kuberc, command, words) => {
  expect(() => programUnder(kuberc, command)).toThrow(words);
});

test('KUBERC names another file, or turns the policy off', () => {
  expect(programUnder(DENY, 'login', { KUBERC: 'off' })).toBe('login');
  expect(programUnder(DENY, 'login', { KUBECTL_KUBERC: 'false' })).toBe('login');
  expect(() => programUnder('', 'login', { KUBERC: join(home, 'absent') })).toThrow('ENOENT');
});
