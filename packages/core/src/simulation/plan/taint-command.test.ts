import { describe, expect, it } from 'vitest';
import { parseTaintInput } from './taint-command.ts';
import { formatChange } from './taint-spec.ts';

const names = (...list) => ({ by: 'names', names: list });

describe('parseTaintInput', () => {
  it.each([
    ['k=v:NoSchedule old-', undefined],
    ['kubectl taint nodes a b a k=v:NoSchedule old-', names('a', 'b')],
    ['$ k taint no a \\\n  k=v:NoSchedule old- --overwrite', names('a')],
    ['oc adm taint node/a node/b k=v:NoSchedule old-', names('a', 'b')],
    ['sudo kubectl taint nodes a k=v:NoSchedule old- # for the new pool', names('a')],
    ['kubectl taint nodes --all k=v:NoSchedule old- --dry-run=server -o yaml', { by: 'all' }],
    [
      `kubectl taint nodes -l 'zone in (a, b)' "k=v:NoSchedule" old-`,
      { by: 'selector', selector: 'zone in (a, b)' },
    ],
    ['kubectl taint nodes -lpool=gpu k=v:NoSchedule old-', { by: 'selector', selector: 'pool=gpu' }],
    ['kubectl taint --selector=pool=gpu nodes k=v:NoSchedule old-', { by: 'selector', selector: 'pool=gpu' }],
    ['kubectl taint --overwrite nodes -- -a k=v:NoSchedule old-', names('-a')],
  ])('reads %s', (text, nodes) => {
    const pasted = parseTaintInput(text);
    expect(pasted.nodes).toEqual(nodes);
    expect(pasted.changes.map(formatChange)).toEqual(['k=v:NoSchedule', 'old-']);
  });

  it.each([
    ['kubectl cordon a b', 'cordon', names('a', 'b')],
    ['kubectl uncordon node/a', 'uncordon', names('a')],
    ['kubectl cordon -l pool=gpu', 'cordon', { by: 'selector', selector: 'pool=gpu' }],
  ])('reads %s', (text, type, nodes) => {
    expect(parseTaintInput(text)).toEqual({ nodes, changes: [{ type }] });
  });

  it('keeps the context, which may be another cluster', () => {
    expect(parseTaintInput('kubectl --context prod taint nodes a k-').context).toBe('prod');
  });

  it.each([
    ['', 'at least one taint update is required'],
    ['kubectl taint nodes a', 'at least one taint update is required'],
    ['kubectl taint k:NoSchedule', 'one or more resources must be specified'],
    ['kubectl taint nodes k:NoSchedule', 'at least one resource name must be specified'],
    ['kubectl taint pods a k:NoSchedule', 'invalid resource type pods'],
    ['kubectl taint nodes a k:NoSchedule b', 'all resources must be specified before taint changes: b'],
    ['kubectl taint nodes a --all k:NoSchedule', 'name cannot be provided'],
    ['kubectl taint nodes --all -l a=b k:NoSchedule', "setting 'all' parameter"],
    ['kubectl taint nodes -l "" k:NoExecute', 'at least one resource name must be specified'],
    ['kubectl taint nodes a k- --force', 'unknown flag: --force'],
    ["kubectl taint nodes a 'k-", 'A quote is not closed'],
    ['kubectl get nodes', 'This is not a kubectl taint'],
    ['kubectl cordon', 'at least one resource name must be specified'],
    ['kubectl taint nodes a k-\nkubectl taint nodes b k-', 'more than one command'],
    ['kubectl cordon a && kubectl drain a', 'more than one command'],
  ])('refuses %j', (text, message) => {
    expect(() => parseTaintInput(text)).toThrow(message);
  });
});
