import type { Findings } from '@taintmap/api';
import { formatCount } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useSearchParams, type SearchParams } from '../../state/location.ts';
import { Row } from '../../ui/layout.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Select } from '../../ui/select.tsx';
import { isSeverity, SEVERITY_LOOKS } from './severities.ts';

function withCount(label: string, count: number | undefined): string {
  return count === undefined ? label : `${label} ${formatCount(count)}`;
}

export function Filters({ answer }: { readonly answer: Findings | undefined }): ReactNode {
  const [{ q = '', severity, rule = '' }, setParams] = useSearchParams();
  const filter = (patch: SearchParams): void => setParams({ ...patch, page: undefined });
  const counts = answer?.counts;
  const severities = Object.keys(SEVERITY_LOOKS)
    .filter(isSeverity)
    .map((value) => ({ value, label: withCount(SEVERITY_LOOKS[value].many, counts?.[value]) }));
  const all = { value: '', label: withCount('All', counts && counts.error + counts.warning + counts.info) };
  const rules = (answer?.rules ?? [])
    .filter(({ id, count }) => count > 0 || id === rule)
    .map(({ id, count, summary }) => ({ value: id, label: `${id} (${count})`, detail: summary }));
  return (
    <Row>
      <SearchField label="Search findings" value={q} onChange={(text) => filter({ q: text })} />
      <Segmented
        label="Severity"
        options={[all, ...severities]}
        value={isSeverity(severity) ? severity : ''}
        onChange={(value) => filter({ severity: value })}
      />
      <Select
        label="Rule"
        hideLabel
        width={260}
        options={[{ value: '', label: 'All rules' }, ...rules]}
        value={rule}
        onChange={(value) => filter({ rule: value })}
      />
    </Row>
  );
}
