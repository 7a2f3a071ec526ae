import { expect, it } from 'vitest';
import { holder, slice } from '../../../testing/devices.ts';
import { node } from '../../../testing/index.ts';
import { linter } from '../testing/lint.ts';

const find = linter('tainted-device');

it('names a faulty device and the pod that still uses it', () => {
  expect(
    find([node('a'), slice('a', ['example.com/xid=79:NoSchedule']), ...holder('train', 'a', [0])]),
  ).toMatchObject([
    {
      names: ['a', 'train'],
      message:
        '1 device (a/gpu-0) has the taint example.com/xid=79:NoSchedule, from the driver. Pod default/train still uses such a device.',
    },
  ]);
});

it('is quiet on a taint that only reserves', () => {
  expect(find([node('a'), slice('a', ['team=default:NoSchedule'])])).toEqual([]);
});
