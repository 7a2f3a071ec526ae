import { expect, test } from 'vitest';
import { node } from '../../../testing/objects.ts';
import { scoresOf } from '../testing/objects.ts';

function holding(name, image, mebibytes) {
  const made = node(name);
  made.status.images = [{ names: ['app@sha256:01', image], sizeBytes: mebibytes * 2 ** 20 }];
  return made;
}

const running = (...images) => ({ containers: images.map((image, index) => ({ name: `c${index}`, image })) });

test.each([
  [
    'an image counts by the share of nodes that have it',
    running('app:1'),
    [holding('a', 'app:1', 1024), node('b')],
    { a: 50, b: 0 },
  ],
  [
    'a name with no tag is the latest',
    running('host:5000/app'),
    [holding('a', 'host:5000/app:latest', 5000)],
    { a: 100 },
  ],
  [
    'each container raises the size that scores in full',
    running('app:1', 'other:1'),
    [holding('a', 'app:1', 1000)],
    { a: 49 },
  ],
  ['a small image scores nothing', running('app:1'), [holding('a', 'app:1', 20)], { a: 0 }],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('ImageLocality', spec, objects)).toEqual(expected);
});
