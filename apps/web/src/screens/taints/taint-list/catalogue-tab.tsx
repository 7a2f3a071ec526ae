import type { KnownTaint } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { useSearchParams } from '../../../state/location.ts';
import { Badge } from '../../../ui/badge.tsx';
import { Breakable } from '../../../ui/breakable.tsx';
import { Row } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { SearchField } from '../../../ui/search-field.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { TwoLines } from '../facts.tsx';
import { CATEGORY_NAMES } from '../wording.ts';

type Entry = KnownTaint & { readonly nodes: number };

const REVERTED = { yes: 'Yes', no: 'No', depends: 'It depends', unknown: 'Not known' } as const;

function KeyCell({ entry: { key, value, effects, category, nodes } }: { readonly entry: Entry }): ReactNode {
  const here = nodes > 0 && (
    <ScreenLink screen="taints" search={{ q: key.replace('*', '') }}>
      on {counted(nodes, 'node')} here
    </ScreenLink>
  );
  return (
    <TwoLines
      below={
        <Row>
          <Badge>{CATEGORY_NAMES[category]}</Badge>
          {effects.join(' or ')}
          {here}
        </Row>
      }
    >
      <code>
        <Breakable text={value ? `${key}=${value}` : key} />
      </code>
    </TwoLines>
  );
}

const COLUMNS: readonly Column<Entry>[] = [
  { header: 'Taint', width: '29%', cell: (entry) => <KeyCell entry={entry} /> },
  {
    header: 'Meaning',
    cell: ({ meaning, owner }) => <TwoLines below={`Owner: ${owner}`}>{meaning}</TwoLines>,
  },
  {
    header: 'Is a removal reverted?',
    width: '21%',
    cell: ({ reverted, onRemoval }) => <TwoLines below={onRemoval}>{REVERTED[reverted]}</TwoLines>,
  },
  {
    header: 'Remedy',
    cell: ({ remedy, unverified }) => (
      <TwoLines below={unverified && `Not verified: ${unverified}`}>{remedy}</TwoLines>
    ),
  },
];

function matches({ key, meaning, owner, category }: Entry, text: string): boolean {
  const haystack = `${key} ${meaning} ${owner} ${CATEGORY_NAMES[category]}`.toLowerCase();
  return text
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

export function CatalogueTab(): ReactNode {
  const [{ q = '' }, setParams] = useSearchParams();
  const query = useQuestion('POST /sources/:source/taints/catalogue', {});
  return (
    <>
      <SearchField label="Filter well-known taints" value={q} onChange={(text) => setParams({ q: text })} />
      <Answered query={query} loading="Reading the catalogue">
        {({ entries }) => {
          const rows = entries.filter((entry) => matches(entry, q));
          return rows.length === 0 ? (
            <EmptyState title="No well-known taint matches" />
          ) : (
            <Table label="Well-known taints" columns={COLUMNS} rows={rows} rowKey={({ key }) => key} />
          );
        }}
      </Answered>
    </>
  );
}
