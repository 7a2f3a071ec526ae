import { expect, test } from 'vitest';
import { formatAmount, parseAmount, parseMillis, toQuantity } from './quantity.ts';

test.each([
  ['cpu', '0.1', 100],
  ['cpu', '333500u', 334],
  ['cpu', '1k', 1_000_000],
  ['memory', '1.5Gi', 1_610_612_736],
  ['memory', '129e6', 129_000_000],
  ['memory', '1000500m', 1001],
  ['memory', '1E', 1e18],
])('%s %s is %d', (resource, quantity, amount) => {
  expect(parseAmount(resource, quantity)).toBe(amount);
  expect(parseAmount(resource, toQuantity(resource, amount))).toBe(amount);
});

test.each(['', 'Gi', '1 Gi', '1GB', '1e99999'])('%j is no quantity', (text) => {
  expect(parseMillis(text)).toBeUndefined();
});

test('amounts in sentences are short', () => {
  expect([
    formatAmount('cpu', 250),
    formatAmount('cpu', 1500),
    formatAmount('memory', 1_610_612_736),
  ]).toEqual(['250m', '1.5', '1.5Gi']);
});
