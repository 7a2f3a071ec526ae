import { expect } from 'vitest';
import { viewOf } from '../../../testing/objects.ts';
import { Explainer, resolveName, subjectsOf } from '../index.ts';

/** RFC 6902, written apart from the product's own, so that each checks the other. */
function applyOperation(object, { op, path, value }) {
  const parts = path.split('/').slice(1);
  const keys = parts.map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));
  const last = keys.pop();
  const holder = keys.reduce((inner, key) => inner[key], object);
  if (op !== 'add') expect(holder[last], path).toBeDefined();
  if (op === 'test') expect(holder[last], path).toEqual(value);
  else if (op === 'remove' && Array.isArray(holder)) holder.splice(Number(last), 1);
  else if (op === 'remove') delete holder[last];
  else if (last === '-') holder.push(value);
  else holder[last] = value;
}

function patched(objects, patches) {
  const copies = JSON.parse(JSON.stringify(objects));
  for (const { kind, name, jsonPatch } of patches) {
    const object = copies.find((each) => each.kind === kind && each.metadata.name === name);
    for (const operation of structuredClone(jsonPatch)) applyOperation(object, operation);
  }
  return copies;
}

/**
 * Explains `POD` or `KIND/NAME`. Each fix is also held to its promise: its patches are applied to the objects as
 * they were written, and these are read afresh.
 */
export function explained(objects, name, { destination, ...options } = {}) {
  const view = viewOf(objects, options);
  const [subject] = subjectsOf(view, resolveName(view, name));
  const explanation = new Explainer(view, { destination }).explain(subject);
  for (const { summary, patches, nodesGained } of explanation.fixes) {
    // Another strategy, or a deleted pod, gains no node.
    if (nodesGained.length === 0) continue;
    const after = viewOf(patched(objects, patches), options);
    const target = patches.find(({ kind }) => kind !== 'Node') ?? subject;
    const fixed = after.controller(target) ?? after.pod(target.namespace, target.name);
    const { feasibleNodes } = new Explainer(after, { mostFixes: 0 }).explain(fixed);
    expect(feasibleNodes, summary).toEqual([...explanation.feasibleNodes, ...nodesGained].toSorted());
  }
  return explanation;
}

/** The filters that fail on each node, in order. A node that fits has none. */
export function filtersByNode({ feasibleNodes, blocked }) {
  return Object.fromEntries([
    ...feasibleNodes.map((name) => [name, []]),
    ...blocked.flatMap(({ nodes, blockers }) =>
      nodes.map((name) => [name, [...new Set(blockers.map(({ filter }) => filter))]]),
    ),
  ]);
}

export function fixSummaries({ fixes }) {
  return fixes.map(({ summary }) => summary);
}
