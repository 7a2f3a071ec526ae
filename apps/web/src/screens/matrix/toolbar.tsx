import type { MatrixSpec } from '@taintmap/api';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { problemOf } from '../../api/api-error.ts';
import { download } from '../../api/request.ts';
import { usePlan } from '../../plan/plan-store.ts';
import { useSearchParams, useSource } from '../../state/location.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Checkbox, Switch } from '../../ui/toggles.tsx';
import { VERDICT_LOOKS } from './looks.ts';
import styles from './matrix.module.css';
import { hasFilters, NO_FILTERS, selectorError, toggledExpand } from './params.ts';
import { FilterButton, ValuePicker } from './value-picker.tsx';

const GROUPINGS = [
  { value: '', label: 'Taints' },
  { value: 'pool', label: 'Pool' },
];

function Filters({ spec }: { readonly spec: MatrixSpec }): ReactNode {
  const [params, setParams] = useSearchParams();
  return (
    <div className={styles.controls} role="search" aria-label="Filters">
      <SearchField
        label="Workloads and pods"
        width={178}
        value={params.q ?? ''}
        onChange={(q) => setParams({ q })}
      />
      <ValuePicker
        label="Namespace"
        of="namespace"
        chosen={spec.namespace}
        fixed={[{ value: '', label: 'All namespaces' }]}
        onChange={(ns) => setParams({ ns })}
      />
      <SearchField
        label="Node label selector"
        placeholder="Node labels"
        icon="tag"
        width={150}
        isInvalid={selectorError(params.selector) !== undefined}
        value={params.selector ?? ''}
        onChange={(selector) => setParams({ selector })}
      />
      <ValuePicker
        label="Taint"
        of="taint"
        chosen={spec.taint}
        fixed={[{ value: '', label: 'All nodes' }]}
        onChange={(taint) => setParams({ taint })}
      />
      <Menu selected={spec.verdict ?? 'any'} trigger={<FilterButton label="Verdict" chosen={spec.verdict} />}>
        <MenuItem id="any" icon="grid" onAction={() => setParams({ verdict: '' })}>
          Any verdict
        </MenuItem>
        {Object.entries(VERDICT_LOOKS).map(([verdict, { icon, meaning }]) => (
          <MenuItem
            key={verdict}
            id={verdict}
            icon={icon}
            detail={meaning}
            onAction={() => setParams({ verdict })}
          >
            {verdict}
          </MenuItem>
        ))}
      </Menu>
      <Checkbox
        isSelected={spec.pendingOnly ?? false}
        onChange={(isOn) => setParams({ pending: isOn ? '1' : '' })}
      >
        Pending only
      </Checkbox>
      {hasFilters(params) && (
        <IconButton icon="close" label="Clear the filters" onPress={() => setParams(NO_FILTERS)} />
      )}
    </div>
  );
}

export function Toolbar({ spec }: { readonly spec: MatrixSpec }): ReactNode {
  const [params, setParams] = useSearchParams();
  const [source, plan] = [useSource(), usePlan()];
  const csv = useMutation({
    mutationFn: () =>
      download(
        'POST /sources/:source/matrix/csv',
        { source, body: { ...spec, plan } },
        'taintmap-matrix.csv',
      ),
  });
  const badSelector = selectorError(params.selector);
  return (
    <>
      <div className={styles.toolbar}>
        <Filters spec={spec} />
        <div className={styles.controls}>
          <Switch
            isSelected={spec.allRules ?? false}
            onChange={(isOn) => setParams({ rules: isOn ? 'all' : '' })}
          >
            All scheduling rules
          </Switch>
          <ValuePicker
            label="Group by"
            of="label"
            prefix="label:"
            chosen={spec.groupBy?.replace(/^label:/, '')}
            fixed={GROUPINGS}
            onChange={(group) => setParams({ group, cols: '', col: '' })}
          />
          <Button
            icon={spec.expand ? 'collapse' : 'expand'}
            tooltip={spec.expand ? 'Workloads by groups of nodes' : 'Every pod by every node'}
            onPress={() => setParams(toggledExpand(spec))}
          >
            {spec.expand ? 'Close all' : 'Open all'}
          </Button>
          <IconButton
            icon="download"
            label="Download the taint verdicts as CSV"
            isPending={csv.isPending}
            onPress={() => csv.mutate()}
          />
        </div>
      </div>
      {badSelector !== undefined && (
        <Callout banner tone="warning" role="status" title="The node selector is not applied.">
          {problemOf(badSelector).message} {problemOf(badSelector).next}
        </Callout>
      )}
      {csv.error && (
        <Callout
          banner
          tone="danger"
          role="alert"
          title={problemOf(csv.error).message}
          actions={<IconButton icon="close" size="small" label="Dismiss" onPress={() => csv.reset()} />}
        >
          {problemOf(csv.error).next}
        </Callout>
      )}
    </>
  );
}
