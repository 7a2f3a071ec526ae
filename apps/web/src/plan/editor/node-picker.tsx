import type { NodeChoice } from '@taintmap/api';
import { counted, formatTaint } from '@taintmap/core';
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
  { value: 'selector', label: 'Label selector' },
  { value: 'all', label: 'All' },
] as const;

type Way = (typeof WAYS)[number]['value'];

const BLANK: Readonly<Record<Way, NodeChoice>> = {
  names: { by: 'names', names: [] },
  group: { by: 'group', id: '' },
  pool: { by: 'pool', pool: '' },
  selector: { by: 'selector', selector: '' },
  all: { by: 'all' },
};

interface Props {
  readonly choice: NodeChoice;
  readonly targets: Targets;
  readonly autoFocus?: boolean;
  readonly onChange: (choice: NodeChoice) => void;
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
      return (
        <Select
          label="Pool"
          hideLabel
          placeholder={data?.pools.length === 0 ? 'No pool is known' : 'Choose a pool'}
          options={(data?.pools ?? []).map(({ id, name, nodes }) => ({
            value: id,
            label: name,
            detail: counted(nodes, 'node'),
          }))}
          value={choice.pool}
          onChange={(pool) => onChange({ by: 'pool', pool })}
        />
      );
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
                value={choice.by === 'taint' ? 'names' : choice.by}
                onChange={(way) => onChange(BLANK[way])}
              />
            </div>
            <Chooser {...props} />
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
