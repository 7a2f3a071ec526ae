import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { openFiles } from './open-files.ts';
import {
  folderOf,
  json,
  listOf,
  OBJECTS,
  read,
  recordsOf,
  tarOf,
  typedList,
  yaml,
} from './testing/samples.ts';

const LIST = json(listOf(OBJECTS));
const YAML_LIST = yaml(listOf(OBJECTS));
const DOCUMENTS = OBJECTS.map(yaml).join('---\n');
const KINDS = ['Node', 'Pod', 'Deployment'];
const FENCE = '```';

const LOG = `==== START logs for container app of pod shop/web-1 ====
{"level":"info","msg":"an open brace {
kind: Node
${JSON.stringify({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'only-in-a-log' } })}
no newline at the end==== END logs for container app of pod shop/web-1 ====
`;

const BUNDLE = {
  'bundle/cluster-resources/nodes.json': json(typedList('Node').items),
  'bundle/cluster-resources/pods/shop.json': json(typedList('Pod').items),
  'bundle/cluster-resources/deployments/default.json': json(typedList('Deployment').items),
  'bundle/cluster-resources/pods/logs/shop/web-1/app.log': LOG,
  'bundle/cluster-resources/pods-errors.json': json(['forbidden']),
  'bundle/version.yaml': 'apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\n',
  'bundle/other.json': '{"half": ',
  'bundle/._nodes.json': '\0\u0005\u0016',
};

const FORMS = {
  'a JSON List on one line': JSON.stringify(listOf(OBJECTS)),
  'a bare JSON array': json(OBJECTS),
  'JSON Lines': OBJECTS.map((object) => JSON.stringify(object)).join('\n'),
  'JSON values with nothing between them': OBJECTS.map((object) => JSON.stringify(object)).join(''),
  'typed JSON lists whose kind comes last': KINDS.map((kind) => json(typedList(kind))).join(''),
  'a List of typed lists': json(listOf(KINDS.map((kind) => typedList(kind)))),
  'watch events': OBJECTS.map((object) => JSON.stringify({ type: 'ADDED', object })).join('\n'),
  'a YAML List': YAML_LIST,
  'a YAML List with indented items': dump(listOf(OBJECTS)),
  'a bare YAML sequence': yaml(OBJECTS),
  'typed YAML lists': KINDS.map((kind) => yaml(typedList(kind))).join('---\n'),
  'YAML outputs appended with no separator': OBJECTS.map(yaml).join(''),
  'YAML in flow style': OBJECTS.map((object) => `---\n${dump(object, { flowLevel: 0 })}`).join(''),
  'YAML that is indented as a whole': YAML_LIST.replaceAll(/^(?=.)/gm, '    '),
  'JSON documents between YAML separators': OBJECTS.map(json).join('---\n'),
  'rendered Helm, with comments and empty documents': `---\n# Source: a.yaml\n---\n\n--- # b\n${DOCUMENTS}...\n---\n`,
  'cluster-info dump in JSON': KINDS.map((kind) => json(typedList(kind)) + LOG).join(''),
  'cluster-info dump in YAML': KINDS.map((kind) => `---\n${yaml(typedList(kind))}${LOG}`).join(''),
  'an empty list written as null': json(listOf(null, 'EventList')) + LIST,
  'integers in exponent form': LIST.replace('"tolerationSeconds": 60', '"tolerationSeconds": 6e+01'),
  'JSON with a last comma and a comment': LIST.replace('"List",', '"List", # it"s YAML').replace(
    /\}\n$/,
    ',}\n',
  ),
  'a byte-order mark': `\uFEFF${LIST}`,
  'files with byte-order marks, joined': OBJECTS.map((object) => `\uFEFF${yaml(object)}`).join(''),
  'CRLF in JSON': LIST.replaceAll('\n', '\r\n'),
  'CRLF in YAML': DOCUMENTS.replaceAll('\n', '\r\n'),
  'UTF-16 from PowerShell': Buffer.from(`\uFEFF${YAML_LIST.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\uFEFF${LIST}`, 'utf16le').swap16(),
  'a Markdown fence amid prose': `Hi, here it is:\n\n${FENCE}yaml\n${YAML_LIST}${FENCE}\n\nAny ideas?\n`,
  'a fence for each object': OBJECTS.map((object) => `Next:\n${FENCE}json\n${json(object)}${FENCE}\n`).join(
    '',
  ),
  'a shell prompt above and below': `ops@bastion:~$ kubectl get all -o yaml\n${YAML_LIST}ops@bastion:~$ `,
  'a PowerShell prompt': `PS C:\\Users\\ops> kubectl get all -o json\n${LIST}PS C:\\Users\\ops>`,
  "kubectl's warnings": `Warning: v1 Endpoints is deprecated\nE0102 10:11:12.131415 7 memcache.go:287] "no list" err="x"\n${YAML_LIST}`,
  'a warning in the middle of YAML': YAML_LIST.replace('\nkind: List', '\nWarning: old API\nkind: List'),
  gzip: gzipSync(LIST),
  'a support bundle in a tar.gz': gzipSync(await tarOf(BUNDLE)),
  'a support bundle in a zip': zipSync(
    Object.fromEntries(Object.entries(BUNDLE).map(([name, text]) => [name, Buffer.from(text)])),
  ),
  'a gzip in a tar.gz in a zip': zipSync({
    'inner.tgz': gzipSync(await tarOf({ 'all.json.gz': gzipSync(LIST) })),
  }),
};

const CLEAN = recordsOf(await read(LIST));

describe('each form gives the records of a clean dump', () => {
  it('reads the clean dump itself', () => {
    expect(CLEAN.map(({ name }) => name)).toEqual(['db-1', 'plain-1', 'api', 'db-0', 'web-1']);
  });

  it.each(Object.entries(FORMS))('%s', async (_, content) => {
    expect(recordsOf(await read(content))).toEqual(CLEAN);
    expect(recordsOf(await read(content, { size: 7 }))).toEqual(CLEAN);
  });

  it('a support bundle in a folder', async () => {
    expect(recordsOf(await openFiles([folderOf(BUNDLE)]))).toEqual(CLEAN);
  });

  it('must-gather, with an object to a file among logs and metrics', async () => {
    const files = Object.fromEntries(
      OBJECTS.map((object, index) => [`a/b/${index}/object.yaml`, `---\n${yaml(object)}`]),
    );
    const metrics = listOf([
      { apiVersion: 'metrics.k8s.io/v1beta1', kind: 'NodeMetrics', metadata: { name: 'db-1' } },
    ]);
    const source = await openFiles([
      folderOf({ ...files, 'a/current.log': LOG, 'metrics/nodes.yaml': yaml(metrics) }),
    ]);
    expect(recordsOf(source)).toEqual(CLEAN);
    expect(source.status().notices).toEqual([
      'Read 2 Nodes, 2 Pods and 1 Deployment from 6 files.',
      'Skipped 1 file with no Kubernetes objects and 1 NodeMetrics.',
    ]);
  });
});

describe('YAML', () => {
  it('follows anchors and merges', async () => {
    const source = await read(`kind: List
items:
- {kind: Node, metadata: {name: a}, spec: &spec {taints: [&taint {key: k, effect: NoSchedule}]}}
- {kind: Node, metadata: {name: b}, spec: *spec}
- {kind: Node, metadata: {name: c}, spec: {taints: [{<<: *taint, value: v}]}}
`);
    const taint = { key: 'k', effect: 'NoSchedule' };
    expect(source.view().nodes.map(({ taints }) => taints)).toEqual([
      [taint],
      [taint],
      [{ ...taint, value: 'v' }],
    ]);
  });

  it('reads numbers and tags as kubectl does', async () => {
    const text =
      'kind: Pod\nmetadata: {name: !odd 12}\nspec: {tolerations: [{tolerationSeconds: 3_600}, {tolerationSeconds: 010}]}';
    const [{ name, written }] = (await read(text)).view().pods();
    expect([name, written.tolerations]).toEqual([
      '12',
      [{ tolerationSeconds: 3600 }, { tolerationSeconds: 8 }],
    ]);
  });

  it('streams a list that is larger than any object, with anchors from above it and from its first item', async () => {
    const item = (index, taints) =>
      `- {kind: *kind, metadata: {name: n${index}}, x: ${'x'.repeat(9000)}, spec: {taints: ${taints}}}\n`;
    const rest = Array.from({ length: 2000 }, (_, index) => item(index + 1, '[{<<: *taint, value: v}]'));
    const text = `x: &kind Node\nitems:\n${item(0, '[&taint {key: k, effect: NoSchedule}]')}${rest.join('')}kind: List\n`;
    const { nodes } = (await read(text)).view();
    expect(nodes.filter(({ taints: [{ key, value }] }) => key === 'k' && value === 'v')).toHaveLength(2000);
  });

  const many = Array.from({ length: 4000 }, (_, index) => ({
    ...OBJECTS[1],
    metadata: { name: `node-${index}` },
  }));

  it.each([
    ['as kubectl writes it', yaml(listOf(many))],
    ['with indented items', dump(listOf(many), { noRefs: true })],
    ['with no list around them', yaml(many)],
    ['with anchors that later items need', dump(listOf(many), { seqNoIndent: true })],
  ])('keeps every item and its line in a long list %s', async (_, text) => {
    const { nodes } = (await read(text)).view();
    const lines = text.split('\n');
    expect(nodes).toHaveLength(many.length);
    expect(nodes.filter(({ name, origin }) => !lines[origin.line + 2].endsWith(`name: ${name}`))).toEqual([]);
  });
});

it('reads every built-in workload kind, and a custom resource with a pod template', async () => {
  const template = { spec: { containers: [{ name: 'main' }], tolerations: [{ key: 'k' }] } };
  const kinds = {
    Deployment: 'apps/v1',
    StatefulSet: 'apps/v1',
    DaemonSet: 'apps/v1',
    ReplicaSet: 'apps/v1',
    ReplicationController: 'v1',
    Job: 'batch/v1',
    Rollout: 'argoproj.io/v1alpha1',
  };
  const objects = [
    ...Object.entries(kinds).map(([kind, apiVersion]) => ({
      apiVersion,
      kind,
      metadata: { name: 'a' },
      spec: { template },
    })),
    {
      apiVersion: 'batch/v1',
      kind: 'CronJob',
      metadata: { name: 'a' },
      spec: { jobTemplate: { spec: { template } } },
    },
  ];
  const controllers = [...(await read(json(objects), { namespace: 'shop' })).view().controllers.values()];
  expect(
    controllers.map(({ kind, namespace, template: { spec } }) => [kind, namespace, spec.tolerations]),
  ).toEqual(objects.map(({ kind }) => [kind, 'shop', [{ key: 'k' }]]));
});
