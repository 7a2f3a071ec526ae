import { expect, test } from 'vitest';
import { claimsReservedFor } from '../../cluster/device-claims.ts';
import { GPU_CLASS, holder, slice } from '../../testing/devices.ts';
import { node, viewOf } from '../../testing/objects.ts';
import { holdersOf } from './inventory.ts';

test('a draft knows who holds each device, as pods leave one by one and their claims come back', () => {
  const indexes = Array.from({ length: 20 }, (_, index) => index);
  const holders = indexes.flatMap((index) => holder(`p${index}`, 'a', [index]));
  const view = viewOf([
    node('a'),
    GPU_CLASS,
    slice(
      'a',
      indexes.map(() => ({})),
    ),
    ...holders,
  ]);
  const draft = view.draft();
  const held = () => indexes.filter((index) => holdersOf(draft)[index]?.name === `p${index}-gpu`);
  const claimsOf = (pod) => claimsReservedFor(draft.all('ResourceClaim'), pod);
  for (const index of indexes) {
    const pod = view.pod('default', `p${index}`);
    draft.apply({ removePods: [pod] });
    expect([held(), claimsOf(pod)]).toEqual([indexes.slice(index + 1), []]);
  }
  for (const index of indexes) {
    const claim = view.get('ResourceClaim', `p${index}-gpu`, 'default');
    // Twice, so that the same record is in both layers at some step.
    draft.apply({ objects: [claim] }).apply({ objects: [claim] });
    expect([held(), claimsOf(view.pod('default', `p${index}`))]).toEqual([
      indexes.slice(0, index + 1),
      [claim],
    ]);
  }
  expect(draft.all('ResourceClaim').size).toBe(20);
});
