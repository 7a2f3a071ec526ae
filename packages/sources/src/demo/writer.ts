import { validateTaints, withTaints, type Cluster, type Node } from '@taintmap/core';
import type { FreshNode, NodeWriter } from '../source.ts';
import { uidOf } from './object.ts';

/** Writes to the demo's nodes as an API server would: validated, and only on the version that was read. */
export function demoWriter(cluster: Cluster, onWritten: (before: Node) => void): NodeWriter {
  // Every change to a node makes a new record, whoever makes it, so a record stands for a version.
  const versions = new WeakMap<Node, string>();
  let lastVersion = 0;
  const fresh = (node: Node): FreshNode => {
    const resourceVersion = versions.get(node) ?? String(++lastVersion);
    versions.set(node, resourceVersion);
    const { name, uid, taints, unschedulable } = node;
    return { name, uid, resourceVersion, taints, unschedulable };
  };
  const read = (name: string): Node | undefined => cluster.view().node(name);
  return {
    identity: () => Promise.resolve({ id: uidOf('demo'), context: 'demo', user: 'demo' }),
    read(name) {
      const node = read(name);
      return Promise.resolve(node && fresh(node));
    },
    write(basis, spec, { dryRun = false } = {}) {
      const node = read(basis.name);
      if (node?.uid !== basis.uid) return Promise.resolve({ type: 'gone' });
      if (fresh(node).resourceVersion !== basis.resourceVersion) return Promise.resolve({ type: 'conflict' });
      const [refusal] = validateTaints(spec.taints);
      if (refusal)
        return Promise.resolve({
          type: 'refused',
          message: `Node "${node.name}" is invalid: ${refusal.message}`,
        });
      if (dryRun) return Promise.resolve({ type: 'written', node: { ...basis, ...spec } });
      cluster.put({ ...withTaints(node, spec.taints), unschedulable: spec.unschedulable });
      onWritten(node);
      return Promise.resolve({ type: 'written', node: fresh(read(node.name) ?? node) });
    },
  };
}
