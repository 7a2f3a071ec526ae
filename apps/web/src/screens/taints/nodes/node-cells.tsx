import type { TaintedNode } from '@taintmap/api';
import { formatTaint } from '@taintmap/core';
import type { ReactNode } from 'react';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { IconButton } from '../../../ui/button.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { Checkbox } from '../../../ui/toggles.tsx';
import { DurabilityMark } from '../durability-mark.tsx';
import { DrawerLink } from '../links.tsx';
import shared from '../taints.module.css';
import { NodeChip } from './node-chip.tsx';
import { NodeState } from './node-state.tsx';
import type { Selection } from './use-selection.ts';

const MOST_CHIPS = 5;

function Chips({ node: { name, chips } }: { readonly node: TaintedNode }): ReactNode {
  const { openEditor, disabledReason } = usePlanActions();
  const shown = chips.filter(({ staged }, position) => staged !== undefined || position < MOST_CHIPS);
  return (
    <ChipList>
      {shown.map((chip) => (
        <span key={formatTaint(chip.taint)} className={shared.marked}>
          <NodeChip node={name} chip={chip} />
          <DurabilityMark durability={chip.lasting} action={chip.staged === 'added' ? 'add' : 'remove'} />
        </span>
      ))}
      {shown.length < chips.length && (
        <DrawerLink to={{ node: name }}>{chips.length - shown.length} more</DrawerLink>
      )}
      <IconButton
        icon="plus"
        size="small"
        label={`Add a taint to ${name}`}
        disabledReason={disabledReason}
        onPress={() => openEditor({ nodes: [name], action: 'add' })}
      />
    </ChipList>
  );
}

export function NodeCells({
  node,
  selection,
}: {
  readonly node: TaintedNode;
  readonly selection: Selection;
}): ReactNode {
  const { name, pool, pods } = node;
  return (
    <>
      <td>
        <Checkbox
          aria-label={`Select ${name}`}
          isSelected={selection.has(name)}
          onChange={() => selection.toggle(name)}
        />
      </td>
      <th scope="row" className="truncate">
        <DrawerLink to={{ node: name }} className="mono" title={name}>
          {name}
        </DrawerLink>
      </th>
      <td className="truncate">
        {pool ? (
          <DrawerLink to={{ pool: pool.id }} title={`${pool.kind} ${pool.name}`}>
            {pool.name}
          </DrawerLink>
        ) : (
          <span className="muted">None</span>
        )}
      </td>
      <td>
        <NodeState node={node} />
      </td>
      <td data-align="end">{pods}</td>
      <td>
        <Chips node={node} />
      </td>
    </>
  );
}
