import type { TaintedNodeFilter } from '@taintmap/api';
import type { ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { useSearchParams, type SearchParams } from '../../../state/location.ts';
import { Button } from '../../../ui/button.tsx';
import { Row } from '../../../ui/layout.tsx';
import { SearchField } from '../../../ui/search-field.tsx';
import { Select } from '../../../ui/select.tsx';
import { ALL } from './use-selection.ts';

const STATES = [
  { value: 'tainted', label: 'Tainted' },
  { value: 'untainted', label: 'Untainted' },
  { value: 'unhealthy', label: 'Unhealthy' },
  { value: 'cordoned', label: 'Cordoned' },
  { value: 'drifted', label: 'Drifted from its pool' },
  { value: 'staged', label: 'Changed by the plan' },
] as const;

const NO_FILTERS = { q: undefined, labels: undefined, with: undefined, in: undefined, state: undefined };

export function filterOf(params: SearchParams): TaintedNodeFilter {
  return {
    text: params.q || undefined,
    selector: params.labels || undefined,
    taint: params.with || undefined,
    pool: params.in || undefined,
    state: STATES.find(({ value }) => value === params.state)?.value,
  };
}

export function NodeFilters(): ReactNode {
  const [params, setParams] = useSearchParams();
  const filter = filterOf(params);
  const pools = useQuestion('POST /sources/:source/pools', { limit: 500 }, { plan: null }).data?.items ?? [];
  // "All" under one filter must never come to mean other nodes under the next.
  const change = (patch: SearchParams): void =>
    setParams({ ...patch, ...(params.selected?.startsWith(ALL) && { selected: undefined }) });
  return (
    <Row>
      <SearchField
        label="Filter nodes"
        placeholder="Name, pool or taint"
        width={200}
        value={filter.text ?? ''}
        onChange={(q) => change({ q })}
      />
      <SearchField
        label="Label selector"
        icon="tag"
        width={200}
        value={filter.selector ?? ''}
        onChange={(labels) => change({ labels })}
      />
      {pools.length > 0 && (
        <Select
          label="Pool"
          hideLabel
          width={170}
          value={filter.pool ?? ''}
          options={[
            { value: '', label: 'Any pool' },
            ...pools.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onChange={(pool) => change({ in: pool })}
        />
      )}
      <Select
        label="State"
        hideLabel
        width={180}
        value={filter.state ?? ''}
        options={[{ value: '', label: 'Any state' }, ...STATES]}
        onChange={(state) => change({ state })}
      />
      {filter.taint && (
        <span className="truncate">
          <span className="muted">With </span>
          <code>{filter.taint}</code>
        </span>
      )}
      {Object.values(filter).some(Boolean) && (
        <Button variant="ghost" icon="close" onPress={() => change(NO_FILTERS)}>
          Clear filters
        </Button>
      )}
    </Row>
  );
}
