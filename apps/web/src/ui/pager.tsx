import type { ReactNode } from 'react';
import { formatCount } from '@taintmap/core';
import { useSearchParams } from '../state/location.ts';
import { Button } from './button.tsx';
import { Row } from './layout.tsx';

const PAGE_SIZE = 50;

export function usePage(): { readonly offset: number; readonly limit: number } {
  const [{ page = '' }] = useSearchParams();
  return { offset: /^[1-9]\d{0,5}$/.test(page) ? (Number(page) - 1) * PAGE_SIZE : 0, limit: PAGE_SIZE };
}

/** A table's footer, for a list that is longer than a page. */
export function Pager({ total }: { readonly total: number }): ReactNode {
  const [, setParams] = useSearchParams();
  const { offset } = usePage();
  const page = offset / PAGE_SIZE + 1;
  const pages = Math.ceil(total / PAGE_SIZE);
  const go = (to: number): void => setParams({ page: to > 1 ? String(to) : undefined }, { push: true });
  return (
    <>
      <span>
        Page {page} of {pages}, {formatCount(total)} in all
      </span>
      <Row>
        <Button size="small" isDisabled={page === 1} onPress={() => go(Math.min(page - 1, pages))}>
          Previous
        </Button>
        <Button size="small" isDisabled={page >= pages} onPress={() => go(page + 1)}>
          Next
        </Button>
      </Row>
    </>
  );
}
