import { ALL_KINDS, apiVersionOf, KINDS, project } from '@taintmap/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitraryOf, fieldsOf } from '../testing/arbitrary-object.ts';
import { encodeEvent, encodeList } from '../testing/encode.ts';
import { itemDecoder } from './item-decoder.ts';
import { JsonList, JsonWatch } from './json-streams.ts';
import { ProtobufList } from './protobuf-list.ts';
import { ProtobufWatch } from './protobuf-watch.ts';

const META = { resourceVersion: '42', continueToken: 'next' };
const optionsOf = (kind) => ({ kind, apiVersion: apiVersionOf(kind) });

const ENCODINGS = {
  protobuf: {
    list: (kind, items) => encodeList(kind, items, META),
    event: encodeEvent,
    listReader: (kind, listener) => new ProtobufList(itemDecoder(kind), listener),
    watchReader: (kind, listener) => new ProtobufWatch(itemDecoder(kind), listener),
  },
  JSON: {
    list: (_, items) =>
      Buffer.from(JSON.stringify({ metadata: { resourceVersion: '42', continue: 'next' }, items })),
    event: (_, type, object) => Buffer.from(`${JSON.stringify({ type, object })}\n`),
    listReader: (kind, listener) => new JsonList(optionsOf(kind), listener),
    watchReader: (kind, listener) => new JsonWatch(optionsOf(kind), listener),
  },
};

const objects = fc.oneof(
  ...ALL_KINDS.filter((kind) => !KINDS[kind].custom).map((kind) =>
    fc.record({
      kind: fc.constant(kind),
      items: fc.array(arbitraryOf(KINDS[kind].shape), { minLength: 1, maxLength: 3 }),
    }),
  ),
);
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 3000 })), {
  minLength: 1,
});

function feed(reader, bytes, sizes) {
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const chunk = Buffer.from(bytes.subarray(at, (at += sizes[turn % sizes.length])));
    reader.push(chunk);
  }
  reader.end();
}

function readList(encoding, kind, bytes, sizes) {
  const read = { items: [], meta: undefined };
  const listener = { item: (item) => read.items.push(item), done: (meta) => (read.meta = meta) };
  feed(encoding.listReader(kind, listener), bytes, sizes);
  return read;
}

function readWatch(encoding, kind, bytes, sizes) {
  const events = [];
  feed(encoding.watchReader(kind, { event: (type, item) => events.push([type, item]) }), bytes, sizes);
  return events;
}

const check = (property, numRuns = 150) => void fc.assert(property, { seed: 6, numRuns });

describe.each(Object.entries(ENCODINGS))('%s', (_, encoding) => {
  test('a list gives the projections of its items, wherever its chunks end', () => {
    check(
      fc.property(objects, chunkSizes, ({ kind, items }, sizes) => {
        expect(readList(encoding, kind, encoding.list(kind, items), sizes)).toEqual({
          items: items.map((item) => project(item, optionsOf(kind))),
          meta: META,
        });
      }),
    );
  });

  test('a watch gives the projections of its objects, wherever its chunks end', () => {
    check(
      fc.property(objects, chunkSizes, ({ kind, items }, sizes) => {
        const bytes = Buffer.concat(items.map((item) => encoding.event(kind, 'MODIFIED', item)));
        expect(readWatch(encoding, kind, bytes, sizes)).toEqual(
          items.map((item) => ['MODIFIED', project(item, optionsOf(kind))]),
        );
      }),
    );
  });

  const NODES = [{ metadata: { name: 'a' } }, { metadata: { name: 'b' }, spec: { unschedulable: true } }];

  test('an empty list is a list', () => {
    expect(readList(encoding, 'Node', encoding.list('Node', []), [1])).toEqual({ items: [], meta: META });
  });

  test('a list that is cut at any byte is never taken for a shorter one', () => {
    const bytes = encoding.list('Node', NODES);
    // The envelope ends with two empty fields that say nothing about the list.
    const needed = bytes.length - (encoding === ENCODINGS.protobuf ? 4 : 0);
    for (let length = 0; length < needed; length++)
      expect(() => readList(encoding, 'Node', bytes.subarray(0, length), [7]), `at ${length}`).toThrow();
  });

  test('an event that is cut at any byte is a failure', () => {
    const bytes = encoding.event('Node', 'ADDED', NODES[1]);
    for (let length = 1; length < bytes.length; length++)
      expect(() => readWatch(encoding, 'Node', bytes.subarray(0, length), [7])).toThrow(
        'middle of an object',
      );
  });

  test.each(['<html><body>Sign in</body></html>', '{"kind":"Status","code":200}'])(
    '%s is no list',
    (page) => {
      expect(() => readList(encoding, 'Node', Buffer.from(page), [100])).toThrow();
    },
  );
});

describe('the shortcut for replicas', () => {
  const pod = arbitraryOf(KINDS.Pod.shape);
  const PIN = 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution';

  /** A copy of `base` with the field at a path taken from `donor`, in the first item of each list on the way. */
  function graft(base, donor, path) {
    if (path.length === 0 || (base ?? donor) === undefined) return donor;
    if (Array.isArray(base ?? donor)) return [graft(base?.[0], donor?.[0], path), ...(base?.slice(1) ?? [])];
    const [name, ...rest] = path;
    return { ...base, [name]: graft(base?.[name], donor?.[name], rest) };
  }

  function pinned(base, values) {
    const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values }] }];
    const donor = PIN.split('.').reduceRight((inner, name) => ({ [name]: inner }), { nodeSelectorTerms });
    return graft(base, donor, PIN.split('.'));
  }

  function expectPlainProjections(items) {
    const { protobuf } = ENCODINGS;
    const read = readList(protobuf, 'Pod', protobuf.list('Pod', items), [1 << 16]).items;
    const plain = items.map((item) => project(item, optionsOf('Pod')));
    expect(read.map((each) => JSON.stringify(each))).toEqual(plain.map((each) => JSON.stringify(each)));
  }

  test('sees a difference in any one field', () => {
    check(
      fc.property(pod, pod, fc.boolean(), (some, donor, isPlain) => {
        const base = isPlain ? graft(some, undefined, PIN.split('.')) : some;
        const variants = fieldsOf(KINDS.Pod.shape).map((path) => graft(base, donor, path.split('.')));
        expectPlainProjections([base, ...variants, base]);
      }),
      12,
    );
  });

  test("keeps each DaemonSet pod's own node, and each refused pod's own time", () => {
    const refused = (base, lastTransitionTime) => ({
      ...base,
      status: { conditions: [{ type: 'PodScheduled', status: 'False', lastTransitionTime }] },
    });
    const pins = fc.array(fc.array(fc.constantFrom('a', 'b', ''), { maxLength: 2 }), { minLength: 2 });
    check(
      fc.property(pod, pins, (base, names) => {
        const times = ['2026-01-01T00:00:00Z', '2026-01-02T00:00:00Z'];
        expectPlainProjections([
          ...names.map((values) => pinned(base, values)),
          ...times.map((time) => refused(base, time)),
        ]);
      }),
      50,
    );
  });
});
