import type { MatrixSpec } from '@taintmap/api';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { problemOf } from '../../api/api-error.ts';
import { CompareMenu } from '../../diff/compare-menu.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Switch } from '../../ui/toggles.tsx';
import { ExportMenu } from './export-menu.tsx';
import { VERDICT_LOOKS } from './looks.ts';
import styles from './matrix.module.css';
import { FOLDS, hasFilters, NO_FILTERS, selectorError, SORTS, useMatrixParams } from './params.ts';
import { FilterButton, ValuePicker } from './value-picker.tsx';

const GROUPINGS = [
  { value: '', label: 'Pool and lasting taints' },
  { value: 'taints', label: 'Exact taints' },
  { value: 'pool', label: 'Pool' },
];

function Filters({ spec }: { readonly spec: MatrixSpec }): ReactNode {
  const [params, setParams] = useMatrixParams();
  /** Back undoes a whole text, not each letter. */
  const type = (name: string, text: string): void =>
    setParams({ [name]: text, ...(name === 'q' && !text && { in: '' }) }, { push: !text || !params[name] });
  return (
    <div className={styles.controls} role="search" aria-label="Filters">
      <SearchField
        label="Search"
        placeholder="Workload, pool, node, taint"
        width={232}
        value={params.q ?? ''}
        onChange={(q) => type('q', q)}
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
        width={124}
        isInvalid={selectorError(params.selector) !== undefined}
        value={params.selector ?? ''}
        onChange={(selector) => type('selector', selector)}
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
      {hasFilters(params) && (
        <IconButton icon="close" label="Clear the filters" onPress={() => setParams(NO_FILTERS)} />
      )}
    </div>
  );
}

function Choice<T extends string>(props: {
  readonly label: string;
  readonly param: string;
  readonly options: Readonly<Record<T, string>>;
  readonly value: T | undefined;
}): ReactNode {
  const [params, setParams] = useMatrixParams();
  const { label, param, options, value } = props;
  return (
    <Menu
      selected={value}
      placement="bottom end"
      trigger={<FilterButton label={label} chosen={params[param] && value} />}
    >
      {Object.entries<string>(options).map(([id, text]) => (
        <MenuItem key={id} id={id} onAction={() => setParams({ [param]: id })}>
          {text}
        </MenuItem>
      ))}
    </Menu>
  );
}

interface Props {
  readonly spec: MatrixSpec;
  readonly canvas: () => HTMLCanvasElement | null | undefined;
}

export function Toolbar({ spec, canvas }: Props): ReactNode {
  const [params, setParams] = useMatrixParams();
  const csv = useMutation({ mutationFn: (task: () => Promise<void>) => task() });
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
            chosen={params.group?.replace(/^label:/, '')}
            fixed={GROUPINGS}
            onChange={(group) => setParams({ group, cols: '', col: '', also: '' })}
          />
          <Choice label="Sort" param="sort" options={SORTS} value={spec.sort} />
          <Choice label="Fold" param="fold" options={FOLDS} value={spec.fold} />
          <CompareMenu />
          <ExportMenu spec={spec} canvas={canvas} isPending={csv.isPending} run={csv.mutate} />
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
