import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { json, listOf, read } from './testing/samples.ts';

const LOOKALIKES = [
  '```',
  '```sh',
  '~~~',
  '$ ls',
  'ops@bastion:~$ ',
  'kubectl get pods',
  'Warning: old',
  'error: no',
  'Name:   a',
  '==== START logs for container a of pod b/c ====',
  '# Source: a/templates/b.yaml',
  'apiVersion: v1',
  'kind: List',
  'items:',
  '- a',
  '\uFEFF',
  ...'"\'[]{},#|>&*!\\\t '.split(''),
];

const piece = fc.oneof(
  fc.constantFrom(...LOOKALIKES),
  fc.string({ maxLength: 6 }),
  fc.string({ unit: 'grapheme', maxLength: 2 }),
);
const line = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
const anyText = fc.array(line, { minLength: 1, maxLength: 6 }).map((lines) => lines.join('\n'));

const nodeWith = (name, text) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { text }, annotations: { list: [text, { [text]: text }] } },
  spec: { taints: [{ key: 'after', effect: 'NoSchedule' }] },
});

const WRITERS = [
  (nodes) => json(listOf(nodes)),
  (nodes) => dump(listOf(nodes), { seqNoIndent: true }),
  (nodes) => dump(listOf(nodes), { lineWidth: 20 }),
  (nodes) => nodes.map((node) => dump(node, { flowLevel: 1 })).join('---\n'),
  (nodes) => nodes.map((node) => dump(node)).join('---\n'),
];

const WRAPPERS = [
  (text) => text,
  (text) => `Here:\n\`\`\`yaml\n${text}\`\`\`\nAny ideas?\n`,
  (text) => `$ kubectl get nodes\nWarning: old\n${text}ops@bastion:~$ `,
];

const summaryOf = async (text) =>
  (await read(text, { size: 64 }))
    .view()
    .nodes.map(({ name, labels, taints }) => [name, labels.text, taints.length]);

it('takes no text inside a value for a fence, a prompt or a warning', async () => {
  const property = fc.asyncProperty(
    anyText,
    fc.constantFrom(...WRITERS),
    fc.constantFrom(...WRAPPERS),
    async (text, write, wrap) => {
      expect(await summaryOf(wrap(write([nodeWith('a', text), nodeWith('b', text)])))).toEqual([
        ['a', text, 1],
        ['b', text, 1],
      ]);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 600 });
});

it('takes none within quotes either, where kubectl lets a line start at the margin', async () => {
  const trimmed = line
    .map((text) => text.replaceAll(/^[ \t]+|[ \t]+$/g, ''))
    .filter((text) => /^[^-.]/.test(text));
  const quoters = [
    (text) => `'${text.replaceAll("'", "''")}'`,
    (text) => `"${text.replaceAll(/["\\]/g, '\\$&')}"`,
  ];
  const holders = [(value) => `\n    text: ${value}`, (value) => ` {a: it's, # "\ntext:\n ${value}\n}`];
  const property = fc.asyncProperty(
    fc.array(trimmed, { minLength: 1, maxLength: 5 }),
    fc.constantFrom(...quoters),
    fc.constantFrom(...holders),
    fc.constantFrom(...WRAPPERS),
    async (lines, quote, hold, wrap) => {
      const labels = hold(quote(lines.join('\n')));
      const text = `kind: Node\nmetadata:\n  name: a\n  labels:${labels}\nspec: {taints: [{key: after}]}\n`;
      expect(await summaryOf(wrap(text))).toEqual([['a', lines.join(' '), 1]]);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 600 });
});
