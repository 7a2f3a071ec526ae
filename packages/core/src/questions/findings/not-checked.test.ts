import { expect, it } from 'vitest';
import { viewOf } from '../../testing/index.ts';
import { uncheckedRules } from './not-checked.ts';

it('tells a rule that saw some of its input from one that saw none', () => {
  const coverage = {
    DaemonSet: { state: 'partial', reason: 'one namespace' },
    VolumeAttachment: { state: 'unknown', reason: 'forbidden' },
  };
  expect(uncheckedRules(viewOf([], { coverage }))).toEqual([
    'daemonset-gap, beyond the DaemonSets that were read: one namespace.',
    'stuck-volume-attachment, for want of VolumeAttachments: forbidden.',
  ]);
});
