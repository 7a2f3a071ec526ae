import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { binaryFolder } from '@taintmap/test-cluster';
import { expect, test } from 'vitest';

const CHART = join(import.meta.dirname, 'helm/taintmap');
const INGRESS = 'ingress.enabled=true,ingress.host=team.example';
const OIDC = 'auth.mode=oidc,auth.oidc.issuerUrl=https://id.example,auth.oidc.clientId=taintmap';

async function render(values) {
  const env = { PATH: `${process.env.PATH}:${binaryFolder()}` };
  return (await promisify(execFile)('helm', ['template', CHART, '--set', values], { env })).stdout;
}

test.each([
  ['replica=2', 'replica'],
  ['allowedHosts[0]=https://team.example', 'allowedHosts'],
  ['ingress.enabled=true', 'ingress.host'],
  ['auth.mode=none', 'mode'],
  ['auth.publicUrl=http://team.example', 'publicUrl'],
  ['auth.publicUrl=https://team.example/taintmap', 'publicUrl'],
  [INGRESS, 'Set ingress.tlsSecret'],
  [`${OIDC},${INGRESS}`, 'Set ingress.tlsSecret'],
  [`${INGRESS},auth.publicUrl=https://team.example`, 'Set ingress.tlsSecret'],
  [OIDC, 'needs an Ingress or auth.publicUrl'],
  ['auth.mode=oidc,auth.publicUrl=https://team.example', 'auth.oidc.issuerUrl'],
  ['networkPolicy.enabled=true,serviceMonitor.enabled=true', 'networkPolicy.from'],
])('the values %s are refused', async (values, words) => {
  await expect(render(values)).rejects.toMatchObject({ stderr: expect.stringContaining(words) });
});

test('nothing optional is there unless it is asked for', async () => {
  expect(await render('token.existingSecret=mine')).not.toMatch(
    /^kind: (?:Ingress|ServiceMonitor|PrometheusRule|NetworkPolicy|Secret)$|--metrics-namespace-label/m,
  );
});

test('an Ingress whose controller has the certificate needs no Secret', async () => {
  expect(await render(`${INGRESS},ingress.externalTls=true`)).toContain('--public-url=https://team.example');
});

test('with Secrets of their own, GitOps tools get the same manifests at each sync', async () => {
  const values = `${OIDC},${INGRESS},ingress.tlsSecret=tls,token.existingSecret=mine`;
  expect(await render(values)).not.toBe(await render(values));
  const own = `${values},auth.oidc.cookieSecret.existingSecret=mine`;
  expect(await render(own)).toBe(await render(own));
});

test('values that an upgrade reuses from a chart without sign-in still render', async () => {
  const reused = 'auth=null,metrics=null,networkPolicy=null,ingress.externalTls=null';
  expect(await render(reused)).toContain('--auth=kubernetes');
});
