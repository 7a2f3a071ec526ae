import type { NodeChoice } from '@taintmap/api';
import { counted, formatTaint } from '@taintmap/core';
import { zoneSelector } from '@taintmap/core/plan';
import { describeNodes } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { Button } from '../../ui/button.tsx';
import { ComboBox } from '../../ui/combo-box.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Select } from '../../ui/select.tsx';
import styles from './editor.module.css';
import { NodeList } from './node-list.tsx';
import type { Targets } from './use-targets.ts';

const WAYS = [
  { value: 'names', label: 'By name' },
  { value: 'group', label: 'Column' },
  { value: 'pool', label: 'Pool' },
  { value: 'zone', label: 'Zone' },
  { value: 'selector', label: 'Label selector' },
  { value: 'all', label: 'All' },
] as const;

type Way = (typeof WAYS)[number]['value'];

const BLANK: Readonly<Record<Way, NodeChoice>> = {
  names: { by: 'names', names: [] },
  group: { by: 'group', id: '' },
  pool: { by: 'pool', pool: '' },
  zone: { by: 'selector', selector: '' },
  selector: { by: 'selector', selector: '' },
  all: { by: 'all' },
};

interface Props {
  readonly choice: NodeChoice;
  readonly targets: Targets;
  readonly autoFocus?: boolean;
  readonly onChange: (choice: NodeChoice) => void;
}

interface SelectProps {
  readonly value: string;
  readonly hideLabel?: boolean;
  readonly onChange: (value: string) => void;
}

export function PoolSelect(props: SelectProps): ReactNode {
  const { data } = useQuestion('POST /sources/:source/plan/suggestions', {});
  return (
    <Select
      label="Pool"
      placeholder={data?.pools.length === 0 ? 'No pool is known' : 'Choose a pool'}
      options={(data?.pools ?? []).map(({ id, name, nodes }) => ({
        value: id,
        label: name,
        detail: counted(nodes, 'node'),
      }))}
      {...props}
    />
  );
}

/** Its value is a label selector. */
function ZoneSelect(props: SelectProps): ReactNode {
  const { data } = useQuestion('POST /sources/:source/plan/suggestions', {});
  return (
    <Select
      label="Zone"
      placeholder={data?.zones.length === 0 ? 'No node has a zone label' : 'Choose a zone'}
      options={(data?.zones ?? []).map(({ name, nodes }) => ({
        value: zoneSelector(name),
        label: name,
        detail: counted(nodes, 'node'),
      }))}
      {...props}
    />
  );
}

function Chooser({ choice, targets, autoFocus = false, onChange }: Props): ReactNode {
  const { data } = useQuestion('POST /sources/:source/plan/suggestions', {});
  switch (choice.by) {
    case 'group':
      return (
        <Select
          label="Column"
          hideLabel
          placeholder="Nodes with the same taints"
          options={(data?.groups ?? []).map(({ id, taints, nodes }) => ({
            value: id,
            label: taints.map(formatTaint).join(', ') || 'No taints',
            detail: counted(nodes, 'node'),
          }))}
          value={choice.id}
          onChange={(id) => onChange({ by: 'group', id })}
        />
      );
    case 'pool':
      return <PoolSelect hideLabel value={choice.pool} onChange={(pool) => onChange({ by: 'pool', pool })} />;
    case 'selector':
      return (
        <ComboBox
          label="Label selector"
          hideLabel
          mono
          placeholder="topology.kubernetes.io/zone=eu-west-1a,pool!=gpu"
          options={(data?.labels ?? []).map(({ label, nodes }) => ({
            value: label,
            detail: counted(nodes, 'node'),
          }))}
          value={choice.selector}
          onChange={(selector) => onChange({ by: 'selector', selector })}
        />
      );
    case 'all':
      return null;
    case 'names':
    case 'taint': {
      const names =
        choice.by === 'names' ? choice.names : (targets.found?.nodes ?? []).map(({ name }) => name);
      return (
        <NodeList
          names={names}
          autoFocus={autoFocus}
          onChange={(chosen) => onChange({ by: 'names', names: chosen })}
        />
      );
    }
  }
}

export function TargetSummary({ targets }: { readonly targets: Targets }): ReactNode {
  const { found, error, isLoading } = targets;
  const idle = isLoading ? 'Looking…' : 'No node is chosen yet.';
  return (
    <p className={styles.targets} role="status" data-invalid={Boolean(error) || undefined}>
      {error ?? (found ? describeNodes(found) : idle)}
    </p>
  );
}

/** Starts folded when the nodes were chosen before it opened. */
export function NodePicker(props: Props): ReactNode {
  const { choice, targets, onChange } = props;
  const [isOpen, setOpen] = useState(choice.by === 'names' && choice.names.length === 0);
  const [isZone, setZone] = useState(false);
  const chooseWay = (way: Way): void => {
    setZone(way === 'zone');
    onChange(BLANK[way]);
  };
  return (
    <fieldset className={styles.group}>
      <legend>Nodes</legend>
      <Stack gap={2}>
        {isOpen && (
          <>
            <div>
              <Segmented
                label="How to choose nodes"
                options={WAYS}
                value={
                  choice.by === 'taint' ? 'names' : isZone && choice.by === 'selector' ? 'zone' : choice.by
                }
                onChange={chooseWay}
              />
            </div>
            {isZone && choice.by === 'selector' ? (
              <ZoneSelect
                hideLabel
                value={choice.selector}
                onChange={(selector) => onChange({ by: 'selector', selector })}
              />
            ) : (
              <Chooser {...props} />
            )}
          </>
        )}
        <div className={styles.chosen}>
          <TargetSummary targets={targets} />
          <Button size="small" variant="ghost" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
            {isOpen ? 'Fold' : 'Choose other nodes'}
          </Button>
        </div>
      </Stack>
    </fieldset>
  );
}
