import { expect, test } from 'vitest';
import { colourSlots, shortName } from './source-looks.ts';

const eks = (name, region = 'eu-central-1', account = '123456789012') =>
  `arn:aws:eks:${region}:${account}:cluster/${name}`;

test.each([
  ['short names stay whole', ['production-eu', 'production-us'], ['production-eu', 'production-us']],
  ['EKS clusters go by their own names', [eks('prod'), eks('staging')], ['prod', 'staging']],
  [
    'namesakes add the region',
    [eks('prod'), eks('prod', 'us-east-1'), eks('dev')],
    ['prod · eu-central-1', 'prod · us-east-1', 'dev'],
  ],
  [
    'namesakes add the account',
    [eks('prod'), eks('prod', 'eu-central-1', '210987654321')],
    ['prod · 123456789012', 'prod · 210987654321'],
  ],
  [
    'an alias keeps its name to itself',
    ['prod', eks('prod')],
    ['prod', 'prod · eu-central-1 · 123456789012'],
  ],
  [
    'GKE namesakes add the project',
    ['gke_shop-live_europe-west1_main', 'gke_shop-test_europe-west1_main'],
    ['main · shop-live', 'main · shop-test'],
  ],
  [
    'other long names lose the start that they share',
    [
      'admin@platform-payments-eu-prod',
      'admin@platform-payments-eu-preview',
      'admin@platform-payments-us-prod',
    ],
    ['…eu-prod', '…eu-preview', '…us-prod'],
  ],
  [
    'a long name with none like it stays whole',
    ['admin@platform-payments-eu'],
    ['admin@platform-payments-eu'],
  ],
])('%s', (_, names, expected) => {
  expect(names.map((name) => shortName(name, names))).toEqual(expected);
});

test('two contexts that read alike are at least three tenths of the colour wheel apart', () => {
  for (let index = 0; index < 200; index++) {
    const [a, b] = colourSlots([eks(`shop-${index}`), eks(`shop-${index * 7 + 1}`)], []).values();
    expect(Math.abs(a - b)).toBeGreaterThanOrEqual(3);
    expect(Math.abs(a - b)).toBeLessThanOrEqual(7);
  }
});

test('ten contexts have ten colours, and opening a file changes none', () => {
  const names = Array.from({ length: 10 }, (_, index) => `c${index}`);
  const slots = colourSlots(names, []);
  expect(new Set(slots.values()).size).toBe(10);
  expect([...colourSlots(names, ['a.json'])].slice(0, 10)).toEqual([...slots]);
});
