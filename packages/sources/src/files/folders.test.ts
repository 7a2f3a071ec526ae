import { symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { answer } from '@taintmap/core';
import { findingsOf } from '@taintmap/core/findings';
import { node, workload } from '@taintmap/core/testing';
import { describe, expect, it } from 'vitest';
import { openFiles } from './open-files.ts';
import { folderOf, json, listOf, OBJECTS, PODS, read, tarOf, yaml, zipOf } from './testing/samples.ts';

const GOOD = json(listOf(OBJECTS));
const web = (tolerations = []) =>
  yaml(workload('Deployment', 'web', { tolerations, metadata: { uid: undefined } }));
const WRONG = web([{ key: 'a', operator: 'Exists', value: 'x' }]);
const HIDDEN = '***HIDDEN***';
const redacted = (value) => json(value).replace(`"${HIDDEN}"`, HIDDEN);

async function errorsIn(files) {
  const folder = folderOf(files);
  return answer(findingsOf((await openFiles([folder])).view()))
    .filter(({ severity }) => severity === 'error')
    .map(({ rule, objects: [{ file }] }) => [rule, relative(folder, file)]);
}

describe('a file that cannot be read is skipped whole, and named', () => {
  const event = { kind: 'Event', metadata: { name: 'e' }, involvedObject: { kind: 'Pod' }, x: HIDDEN };

  it.each([
    [
      'an unrelated resource',
      'a.json',
      redacted({ apiVersion: 'v1', kind: 'Service', ip: HIDDEN }),
      false,
      [],
    ],
    ['events about pods', 'a.json', redacted(listOf([event])), false, []],
    ['settings with no kind', 'a.json', '{"half": ', false, []],
    [
      'a definition of pods',
      'a.yaml',
      `kind: CustomResourceDefinition\nspec:\n  containers: ${HIDDEN}\n`,
      false,
      [],
    ],
    ['nodes', 'a.yaml', `${yaml(node('half'))}---\nkind: Node\nip: ${HIDDEN}\n`, false, ['Node']],
    [
      "a bundle's pods",
      'pods/shop.json',
      redacted([{ ...PODS[0], kind: undefined, x: HIDDEN }]),
      true,
      ['Pod'],
    ],
    ['a template', 'a.yaml', '{{- if .Values.on }}\nkind: Deployment\n{{- end }}\n', true, ['Deployment']],
    ['a template that calls a helper', 'templates/a.yaml', '{{- include "app" . }}\n', true, []],
    [
      'a workload after the fault',
      'a.yaml',
      `a: ${HIDDEN}\n#${'x'.repeat(2 ** 21)}\n---\n${web()}`,
      true,
      ['Deployment'],
    ],
    ['a workload with no kind', 'a.yaml', web().replace('kind: Deployment\n', ''), true, ['Pod']],
    ['a list that is cut', 'a.json', GOOD.slice(0, 200), true, ['Node', 'Pod', 'Deployment']],
    ['a damaged archive', 'a.json.gz', gzipSync(GOOD).subarray(0, -20), true, ['Node', 'Pod', 'Deployment']],
  ])('%s', async (_, name, content, mayHoldWorkload, incomplete) => {
    const good = GOOD.replace('"namespace": "shop"', '"namespace": "kube-system"');
    const files = { [name]: content, 'good.json': good };
    for (const source of [await openFiles([folderOf(files)]), await read(await tarOf(files))]) {
      const view = source.view();
      expect(view.nodes.map((each) => each.name)).toEqual(['db-1', 'plain-1']);
      expect(source.skippedFiles).toMatchObject([{ file: expect.stringContaining(name), mayHoldWorkload }]);
      expect(source.status().notices[1]).toContain(source.skippedFiles[0].reason);
      expect(['Node', 'Pod', 'Deployment'].filter((kind) => !view.isComplete(kind))).toEqual(incomplete);
    }
  });

  it('but an archive that is itself cut is refused', async () => {
    const tar = await tarOf({ 'a.json': GOOD, 'b.json': GOOD });
    await expect(read(tar.subarray(0, -3000))).rejects.toThrow('the tar data is cut short');
  });
});

it("passes over only version control's and packages' folders", async () => {
  const files = { '.k8s/web.yaml': WRONG, '.git/a.yaml': WRONG, 'node_modules/a/b.yaml': WRONG };
  expect(await errorsIn(files)).toEqual([['invalid-toleration', '.k8s/web.yaml']]);
  const zip = join(folderOf({ 'all.zip': zipOf(files) }), 'all.zip');
  expect((await openFiles([zip])).status().notices).toEqual(['Read 1 Deployment from 1 file.']);
});

it('follows a link to a folder once, and never in a circle', async () => {
  const top = folderOf({ 'app/a.yaml': yaml(node('a')), 'shared/b.yaml': yaml(node('b')) });
  for (const target of ['..', '.', '../shared'])
    symlinkSync(target, join(top, 'app', `to${basename(target)}`));
  expect((await openFiles([join(top, 'app')])).status().notices).toEqual(['Read 2 Nodes from 2 files.']);
});

it('lints every manifest of one name, each with its own file', async () => {
  expect(
    await errorsIn({ 'dev/web.yaml': WRONG, 'prod/web.yaml': WRONG, 'staging/web.yaml': web() }),
  ).toEqual([
    ['invalid-toleration', 'dev/web.yaml'],
    ['invalid-toleration', 'prod/web.yaml'],
  ]);
});

it('asks a template of a workload, but not of a Kustomize patch', async () => {
  const bare =
    'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, namespace: default}\nspec: {replicas: 3}\n';
  const files = { 'base/web.yaml': web(), 'prod/more.yaml': bare };
  expect(await errorsIn(files)).toEqual([['invalid-template', 'prod/more.yaml']]);
  expect(await errorsIn({ ...files, 'prod/kustomization.yaml': 'patches:\n- path: more.yaml\n' })).toEqual(
    [],
  );
});
