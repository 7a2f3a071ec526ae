import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EFFECTS } from '../../model/taint.ts';
import { formatTaint, taintId } from '../../model/taints/identity.ts';
import { taint } from '../../testing/objects.ts';
import { changesOf } from '../../testing/plans.ts';
import { applyChanges, isSameState } from './apply-changes.ts';
import { reverseChanges } from './reverse.ts';

const state = (...taints) => ({ taints: taints.map(taint), unschedulable: false });
const texts = ({ taints }) => taints.map(formatTaint);

describe('applyChanges', () => {
  it.each([
    ['c:NoSchedule', ['a=1:NoSchedule', 'a:NoExecute', 'c:NoSchedule']],
    ['a=2:NoSchedule', ['a=2:NoSchedule', 'a:NoExecute']],
    ['a=other:NoSchedule-', ['a:NoExecute']],
    ['a-', []],
    ['absent-', ['a=1:NoSchedule', 'a:NoExecute']],
  ])('applies %s', (specs, expected) => {
    expect(texts(applyChanges(state('a=1:NoSchedule', 'a:NoExecute'), changesOf(specs)))).toEqual(expected);
  });

  it('refuses a change that it does not know', () => {
    expect(() => applyChanges(state(), [{ type: 'drain' }])).toThrow('not a change to a node');
  });

  it('keeps timeAdded and unknown fields, even of a taint that is removed and added again', () => {
    const dated = { key: 'a', effect: 'NoExecute', timeAdded: '2020-01-01T00:00:00Z', future: 1 };
    const changes = [...changesOf('a-'), ...changesOf('a:NoExecute b:NoSchedule')];
    expect(applyChanges({ taints: [dated], unschedulable: false }, changes).taints[0]).toBe(dated);
  });
});

describe('reverseChanges', () => {
  it.each([
    ['a taint that they added', 'b:NoSchedule', 'c:NoSchedule', ['a=1:NoSchedule', 'c:NoSchedule']],
    ['their value for our taint', 'b=1:NoSchedule', 'b=2:NoSchedule', ['a=1:NoSchedule', 'b=2:NoSchedule']],
    ['their value for one that we removed', 'a-', 'a=2:NoSchedule', ['a=2:NoSchedule']],
    ['their removal of one that we overwrote', 'a=2:NoSchedule', 'a-', []],
  ])('keeps what others did since: %s', (_, ours, theirs, expected) => {
    const before = state('a=1:NoSchedule');
    const after = applyChanges(before, changesOf(ours));
    const now = applyChanges(after, changesOf(theirs));
    expect(texts(applyChanges(now, reverseChanges(before, after)))).toEqual(expected);
  });

  it('leads back from any edit, and does no more when applied twice', () => {
    const key = fc.constantFrom('a', 'b', 'c');
    const anyTaint = fc.record({
      key,
      value: fc.constantFrom('', '1', '2'),
      effect: fc.constantFrom(...EFFECTS),
    });
    const anyState = fc.record({
      taints: fc.uniqueArray(anyTaint, { selector: taintId, maxLength: 5 }),
      unschedulable: fc.boolean(),
    });
    const anyChange = fc.oneof(
      fc.record({ type: fc.constant('add'), taint: anyTaint }),
      fc.record({ type: fc.constant('remove'), key, effect: fc.constantFrom(undefined, ...EFFECTS) }),
      fc.record({ type: fc.constantFrom('cordon', 'uncordon') }),
    );
    const property = fc.property(anyState, fc.array(anyChange, { maxLength: 6 }), (before, changes) => {
      const after = applyChanges(before, changes);
      const back = reverseChanges(before, after);
      expect(new Set(after.taints.map(taintId)).size).toBe(after.taints.length);
      expect(isSameState(applyChanges(after, back), before)).toBe(true);
      expect(isSameState(applyChanges(before, back), before)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
