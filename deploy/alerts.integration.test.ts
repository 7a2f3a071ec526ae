import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { serveCli } from '../apps/cli/src/testing/built-cli.ts';

const RULES = join(import.meta.dirname, 'helm/taintmap/files/alerts.yaml');
const CASES = join(import.meta.dirname, 'alerts.test.yaml');
let scraped;

function expectPromtoolPasses(args, input?) {
  const { status, stdout, stderr } = spawnSync('promtool', args, { input, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

beforeAll(async () => {
  const server = await serveCli(['--demo']);
  const headers = { authorization: `Bearer ${server.token}` };
  scraped = await (await fetch(`${server.origin}/metrics`, { headers })).text();
  await server.stop();
});

test('promtool accepts what /metrics serves', () => {
  expect(scraped).toContain('taintmap_ready 1');
  expectPromtoolPasses(['check', 'metrics'], scraped);
});

test('each alert fires and stays quiet as its cases say', () => {
  expectPromtoolPasses(['test', 'rules', CASES]);
  const alerts = readFileSync(RULES, 'utf8').match(/(?<=alert: )\w+/g);
  expect(new Set(readFileSync(CASES, 'utf8').match(/(?<=alertname: )\w+/g))).toEqual(new Set(alerts));
});

test('every metric, rule and cause that an alert names is one that the server reports', () => {
  const text = readFileSync(RULES, 'utf8');
  const labels = [...text.matchAll(/(rule|cause)=~?"([^"]+)"/g)].flatMap(([, label, values]) =>
    values.split('|').map((value) => `${label}="${value}"`),
  );
  expect(labels).toContain('rule="impaired-volumes"');
  for (const name of [...text.match(/taintmap_\w+/g), ...labels]) expect(scraped).toContain(name);
});
