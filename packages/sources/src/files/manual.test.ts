import { readFileSync } from 'node:fs';
import { DUMP_COMMAND } from '@taintmap/core';
import { expect, it } from 'vitest';

it('the manual has the dump command of the page and the errors, which changes with the table of kinds', () => {
  const manual = readFileSync(new URL('../../../../docs/files.md', import.meta.url), 'utf8');
  expect(/^kubectl get .*/m.exec(manual)?.[0]).toBe(DUMP_COMMAND);
});
