import { gzipSync } from 'node:zlib';
import { UserError } from '@taintmap/core';
import { zipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openFiles, openUpload } from './open-files.ts';
import { folderOf, json, listOf, OBJECTS, read, tarOf, yaml } from './testing/samples.ts';

const LIST = json(listOf(OBJECTS));
const YAML_LIST = yaml(listOf(OBJECTS));
const LINES = OBJECTS.map((object) => JSON.stringify(object));
const TAR = await tarOf({ 'a.json': LIST, 'b.yaml': YAML_LIST });
const ZIP = Buffer.from(zipSync({ 'a.json': Buffer.from(LIST) }));
const STORED_ZIP = Buffer.from(zipSync({ 'a.json': Buffer.from(LIST) }, { level: 0 }));

const head = (text, count) => `${text.split('\n').slice(0, count).join('\n')}\n`;
const refusalOf = (content, options) =>
  read(content, options).then(
    () => expect.fail('It was read.'),
    (error) => error,
  );

describe('a cut or broken file is refused with its name and line', () => {
  it.each([
    ['JSON that is cut', head(LIST, 40), /^dump:41: the file is cut short/],
    ['a YAML list that is cut between two lines', head(YAML_LIST, 30), /^dump:30: the file is cut short/],
    [
      'a YAML document that is cut before its name',
      `${yaml(OBJECTS[0])}---\napiVersion: v1\nkind: Node\n`,
      /^dump:\d+: this Node has no name/,
    ],
    [
      'a name that YAML reads as a boolean',
      'kind: Node\nmetadata:\n  name: n\n',
      /^dump:3: the name of this Node reads as a boolean/,
    ],
    [
      'JSON with a missing comma',
      LIST.replace('"kind": "Node",', '"kind": "Node"'),
      /^dump:7: this is not valid JSON/,
    ],
    [
      "JSON with a redactor's mark",
      LIST.replace('"Node"', '***HIDDEN***'),
      /^dump:6: this is not valid JSON/,
    ],
    [
      'JSON with no comma between items',
      `{"items": [\n${LINES[0]}\n${LINES[1]}]}`,
      /^dump:3: this is not valid JSON/,
    ],
    [
      'JSON that is broken after its items',
      `{"items": [\n${LINES[0]}\n],\n"kind": *List}`,
      /^dump:4: this is not valid JSON/,
    ],
    ['JSON Lines with half a line', [LINES[0], LINES[1].slice(40), LINES[2]].join('\n'), /^dump:2: /],
    ['JSON whose start is missing', LIST.split('\n').slice(6).join('\n'), /^dump:\d+: /],
    [
      'YAML with a bad indent',
      'apiVersion: v1\nkind: Node\nmetadata:\n  name: a\n labels: {}\n',
      /^dump:5: this is not valid YAML/,
    ],
    ['a template', 'kind: Job\nmetadata:\n  name: {{ .Values.name }}\n', /^dump:3: this is not valid YAML/],
    [
      'a dump that is cut in a log',
      `${LIST}==== START logs for container a of pod b/c ====\ntext\n`,
      /cut short in the log/,
    ],
    [
      'YAML whose lines end in CR',
      OBJECTS.map(yaml).join('---\n').replaceAll('\n', '\r'),
      /^dump:1: its lines end in CR/,
    ],
    ['gzip that is cut', gzipSync(LIST).subarray(0, -20), /^dump: the gzip data is cut short/],
    [
      'a tar that is cut between two entries',
      TAR.subarray(0, 512 + Math.ceil(Buffer.byteLength(LIST) / 512) * 512),
      /^dump: the tar data is cut short/,
    ],
    ['a tar that is cut in an entry', TAR.subarray(0, 2000), /the tar data is cut short/],
    ['a zip that is cut', ZIP.subarray(0, -30), /^dump: the zip data is cut short/],
    [
      'a zip with a changed byte',
      Buffer.from(STORED_ZIP.toString('latin1').replace('db-1', 'db-2'), 'latin1'),
      /checksum/,
    ],
  ])('%s', async (_, content, message) => {
    expect(await refusalOf(content)).toMatchObject({
      code: 'invalid-input',
      message: expect.stringMatching(message),
    });
  });

  it('refuses a folder in which nothing else can be read', async () => {
    await expect(openFiles([folderOf({ 'cut.json': head(LIST, 40) })])).rejects.toThrow(/cut\.json:41: /);
  });

  it.each([
    'password: *hunter2',
    'password: !hunter2!x y',
    'password: !hunter2{ y',
    'password: !!int hunter2',
    'password: "hunter2',
    'password: "\\hunter2"',
    'password: hunter2: x',
    'password: {{ hunter2 }}',
    'password: @hunter2',
    '{"password": *hunter2}',
    '{"password": "a" hunter2}',
    '{"password": *hunter2 at position 1}',
  ])('gives the place of %s, and none of its text', async (line) => {
    const { message, next } = await refusalOf(`# A Secret\n${line}\n`);
    expect(message).toMatch(/^dump:2: this is not valid/);
    expect(message + next).not.toMatch(/hunter|'h'/);
  });

  it('tells how to render a template', async () => {
    const template =
      'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  {{- with .Values.labels }}\n  labels: {}\n';
    expect((await refusalOf(template)).next).toContain('helm template');
  });

  it('names non-breaking spaces as the likely cause', async () => {
    expect((await refusalOf('apiVersion: v1\nkind:\u00A0Node\nmetadata: {}\n')).next).toContain(
      'non-breaking',
    );
  });

  it('says when a path does not exist', async () => {
    await expect(openFiles([`${folderOf({})}/none.json`])).rejects.toMatchObject({ code: 'not-found' });
  });
});

describe('text that is not Kubernetes objects gets the command for a dump', () => {
  it.each([
    ['a table', '$ kubectl get nodes\nNAME   STATUS   ROLES\na      Ready    <none>\n', 'is a table'],
    [
      'a Table response',
      json({ kind: 'Table', apiVersion: 'meta.k8s.io/v1', columnDefinitions: [], rows: [] }),
      'is a table',
    ],
    [
      'kubectl describe',
      'Name:               a\nAnnotations:        a: b\n                    c: d\n',
      'kubectl describe',
    ],
    ['an empty file', '', 'holds no Kubernetes objects'],
    ['other YAML', 'replicas: 3\n', 'holds no Kubernetes objects'],
    ["kubectl's error", 'error: You must be logged in to the server\n', 'You must be logged in'],
    ['a picture', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), 'is not text'],
  ])('%s', async (_, content, words) => {
    const { message, next } = await refusalOf(content);
    expect(message).toContain(words);
    expect(next).toContain('kubectl get nodes,pods');
  });
});

describe('limits', () => {
  const laughs = Array.from(
    { length: 12 },
    (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
  );
  const burrows = Array.from(
    { length: 95 },
    (_, level) => `a: &a${level + 1} ${'['.repeat(190)}*a${level}${']'.repeat(190)}`,
  );
  const nested = (depth) => (depth === 0 ? LIST : gzipSync(nested(depth - 1)));

  it.each([
    ['deep JSON', `{"a":${'['.repeat(100_000)}`, 'nesting'],
    ['deep YAML', `a: ${'['.repeat(100_000)}`, 'nesting'],
    ['nothing but brackets', '['.repeat(100_000), 'nesting'],
    ['aliases that multiply', `a0: &a0 x\n${laughs.join('\n')}`, 'aliases'],
    ['aliases that nest', `a0: &a0 x\n${burrows.join('\n')}`, 'nesting'],
    ['an alias inside itself', 'kind: List\nitems: &all [*all]', 'aliases'],
    ['gzip that unpacks a thousandfold', gzipSync(Buffer.alloc(80 * 1024 ** 2, '\n')), '500 times'],
    ['one endless value', `{"a":"${'x'.repeat(17 * 1024 ** 2)}`, '16 MiB'],
    ['dense YAML', `a: [${'b,'.repeat(700_000)}]`, 'punctuation'],
    ['dense JSON', `{"a":[${'{},'.repeat(400_000)}{}]}`, 'punctuation'],
    ['aliases of a long text', `a: &a ${'x'.repeat(1e6)}\nb: [${'*a,'.repeat(100)}]`, 'aliases'],
    ['archives within archives', nested(6), 'nested'],
  ])('%s', async (_, content, words) => {
    expect(await refusalOf(content)).toMatchObject({
      code: 'too-large',
      message: expect.stringContaining(words),
    });
  });

  it('holds no large zip in memory', async () => {
    const chunks = [ZIP, ...Array(257).fill(Buffer.alloc(1024 ** 2))];
    await expect(openUpload('all.zip', chunks)).rejects.toThrow('limit of 256 MiB');
  });

  it('counts the size after unpacking', async () => {
    const packed = gzipSync(LIST + '\n'.repeat(2 * 1024 ** 2));
    expect((await refusalOf(packed, { totalBytes: 1024 ** 2 })).message).toContain('limit of 1 MiB');
  });
});

describe('seeded fuzzing', () => {
  const SAMPLES = [
    LIST,
    YAML_LIST,
    LINES.join('\n'),
    OBJECTS.map(yaml).join('---\n'),
    gzipSync(TAR),
    TAR,
    ZIP,
    STORED_ZIP,
  ];
  const PIECES = [
    '',
    '"',
    '\\',
    '{',
    '}',
    '[',
    ']',
    ',',
    ': ',
    '\n',
    '- ',
    '---\n',
    '&a ',
    '*a',
    '<<: ',
    '!!x ',
    '\t',
    '\0',
    'null',
    '? ',
    '|',
    '%',
    '\r',
  ];
  const splice = fc.record({ at: fc.nat(), drop: fc.nat(12), piece: fc.constantFrom(...PIECES) });

  it('gives a result or a clear error for any damage', async () => {
    const damaged = fc
      .tuple(fc.constantFrom(...SAMPLES), fc.array(splice, { minLength: 1, maxLength: 4 }))
      .map(([sample, splices]) =>
        splices.reduce((bytes, { at, drop, piece }) => {
          const start = at % (bytes.length + 1);
          return Buffer.concat([bytes.subarray(0, start), Buffer.from(piece), bytes.subarray(start + drop)]);
        }, Buffer.from(sample)),
      );
    const property = fc.asyncProperty(damaged, async (bytes) => {
      const error = await read(bytes, { size: 700 }).then(
        () => undefined,
        (thrown) => thrown,
      );
      if (error && !(error instanceof UserError)) throw error;
      expect(error?.message ?? 'dump').toMatch(/^dump/);
    });
    await fc.assert(property, { seed: 5, numRuns: 1500 });
  });

  it.each([
    ['JSON', LIST],
    ['YAML', YAML_LIST],
  ])('never half reads a %s list, wherever it is cut', async (_, text) => {
    const property = fc.asyncProperty(fc.nat(text.length), async (length) => {
      const outcome = await read(text.slice(0, length)).catch((error) => error);
      if (!(outcome instanceof UserError))
        expect(outcome.status().notices[0]).toContain('2 Nodes, 2 Pods and 1 Deployment');
    });
    await fc.assert(property, { seed: 5, numRuns: 400 });
  });
});
