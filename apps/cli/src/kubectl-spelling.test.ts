import { expect, it } from 'vitest';
import { fromKubectlSpelling } from './kubectl-spelling.ts';
import { createProgram } from './program.ts';

const rewrite = (line) => fromKubectlSpelling(createProgram(), line.split(' ')).join(' ');

it.each([
  ['explain -n=shop -o=json', 'explain -n shop -o json'],
  ['matrix -l=pool=gpu', 'matrix -l pool=gpu'],
  ['-n shop -o json explain web-0', 'explain -n shop -o json web-0'],
  ['-n lint matrix', 'matrix -n lint'],
  ['taint no a k- --dry-run=server --overwrite=true', 'taint no a k- --dry-run --overwrite'],
  ['taint --reason=-n=1', 'taint --reason -n=1'],
])('reads %s as %s', (line, expected) => {
  expect(rewrite(line)).toBe(expected);
});

it.each([
  'taint nodes history k=v:NoSchedule',
  'taint --reason -n=1',
  'taint --yes=false --dry-run=none',
  'matrix -lpool=gpu',
  'explain -- -n=1',
  'explain -n',
  'help lint',
])('leaves %s as it is', (line) => {
  expect(rewrite(line)).toBe(line);
});
