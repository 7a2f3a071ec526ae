import { ALL_KINDS, apiVersionOf, KINDS, project } from '@taintmap/core';
import { waitFor } from '@taintmap/test-cluster';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arbitraryOf, fieldsOf, hasField } from '../testing/arbitrary-object.ts';
import { pathOf } from '../testing/fresh-list.ts';
import { useRig } from '../testing/rig.ts';
import { decodeMessage } from './decode-message.ts';
import { PROTOBUF } from './envelope.ts';
import { itemDecoder } from './item-decoder.ts';
import { layoutOf } from './layout.ts';
import { ProtobufList } from './protobuf-list.ts';

const rig = useRig();

const OBJECTS = 100;
/** Fields of later releases, which this API server drops. A volume mount is kept only for such a field. */
const LATER = /\.(workloadRef|schedulingGroup|preventPodSchedulingIfMissing|declaredFeatures|volumeMounts)\b/;
const LATER_IN_POD = /^status\.(resources|allocatedResources)\b/;
const ETCD_NAMES = { Node: 'minions', ReplicationController: 'controllers', Service: 'services/specs' };

/** Straight into etcd, where validation cannot refuse an object that sets every field at once. */
async function store(kind) {
  const { shape, resource, namespaced } = KINDS[kind];
  const samples = fc.sample(arbitraryOf(shape), { seed: 6, numRuns: OBJECTS, unbiased: true });
  const success = samples.map((sample, index) => {
    const [name, namespace] = [`sample-${index}`, namespaced ? `space-${index % 3}` : undefined];
    const metadata = { ...sample.metadata, name, namespace, resourceVersion: undefined };
    const key = ['/registry', ETCD_NAMES[kind] ?? resource, namespace, name].filter(Boolean).join('/');
    const value = JSON.stringify({ apiVersion: apiVersionOf(kind), kind, ...sample, metadata });
    return { requestPut: { key: btoa(key), value: Buffer.from(value).toString('base64') } };
  });
  const response = await fetch(`${rig.cluster.etcd}/v3/kv/txn`, {
    method: 'POST',
    body: JSON.stringify({ success }),
  });
  expect(response.status, await response.text()).toBe(200);
}

function decodeItems(bytes, decode) {
  const items = [];
  const list = new ProtobufList(decode, { item: (item) => items.push(item), done: () => {} });
  list.push(bytes);
  list.end();
  return items;
}

test.each(ALL_KINDS.filter((kind) => !KINDS[kind].custom))(
  'every field of a %s is read alike from protobuf and from JSON',
  async (kind) => {
    const { api } = rig.cluster;
    const { shape, namespaced } = KINDS[kind];
    await store(kind);
    const { items } = await waitFor('the objects', async () => {
      const list = await api.get(pathOf(kind));
      return list.items.length >= OBJECTS && list;
    });
    const { body } = await api.request('GET', pathOf(kind), { headers: { accept: PROTOBUF } });

    const fromJson = items.map((item) => shape.read(item));
    const fromProtobuf = decodeItems(body, (cursor, start, end) =>
      shape.read(decodeMessage(cursor, layoutOf(shape), start, end)),
    );
    const unexercised = fieldsOf(shape).filter((path) => !hasField(fromJson, path.split('.')));
    const isLater = (path) => LATER.test(path) || (kind === 'Pod' && LATER_IN_POD.test(path));
    expect(unexercised.filter((path) => !isLater(path))).toEqual(namespaced ? [] : ['metadata.namespace']);
    expect(fromProtobuf).toEqual(fromJson);
    expect(decodeItems(body, itemDecoder(kind))).toEqual(items.map((item) => project(item, { kind })));
  },
);
