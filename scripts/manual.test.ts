import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './build/root.ts';

const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const proseOf = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll(/^```[^]*?^```/gm, '');

/** As GitHub makes them. */
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    path: path ? join(dirname(page), path) : page,
    anchor,
  }));

test('every link of the manual leads to a file, and to a heading in it', () => {
  const links = ['README.md', 'CHANGELOG.md', ...MANUAL].flatMap(linksOf);
  const isBroken = ({ path, anchor }) =>
    !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});

test('the README leads to every page', () => {
  expect(linksOf('README.md').map(({ path }) => path)).toEqual(expect.arrayContaining(MANUAL));
});
