import { expect, it } from 'vitest';
import { markdownBlock, markdownCode, markdownText } from './markdown.ts';

it.each([
  ['leaves a sentence alone', '3 pods of shop/web are deleted.', '3 pods of shop/web are deleted.'],
  ['disarms an image', '![x](https://a.example)', String.raw`!\[x\](https\://a.example)`],
  ['disarms HTML and a mention', '<b>@all', String.raw`\<b\>\@all`],
  ['starts no list', '1. one', String.raw`1\. one`],
])('markdownText %s', (_, text, expected) => {
  expect(markdownText(text)).toBe(expected);
});

it('keeps text on one line', () => {
  expect(markdownText('a\n# b') + markdownCode('a\nb')).not.toContain('\n');
});

it('fences code with more backticks than it holds', () => {
  expect(markdownCode('a`b')).toBe('`` a`b ``');
  expect(markdownBlock('a\n```\nb', 'sh')).toBe('````sh\na\n```\nb\n````');
});
