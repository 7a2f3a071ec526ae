import { ROUTES } from '@taintmap/api';
import { expect, it } from 'vitest';
import { HANDLERS } from './index.ts';

it('has a handler for every route', () => {
  expect(Object.keys(HANDLERS).toSorted()).toEqual(Object.keys(ROUTES).toSorted());
});
