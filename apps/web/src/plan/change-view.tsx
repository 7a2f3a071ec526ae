import type { Impact } from '@taintmap/api';
import { counted, formatCount, type Taint } from '@taintmap/core';
import { taintDifference, type Change } from '@taintmap/core/plan';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { Row, Stack } from '../ui/layout.tsx';
import { ChipList, TaintChip } from '../ui/taint-chip.tsx';

export type ChangePreview = Impact['edits'][number]['changes'][number];

const LASTS = {
  yes: { tone: 'success', icon: 'check', text: 'Lasts' },
  'until-replaced': { tone: 'info', icon: 'clock', text: 'Lasts until the node is replaced' },
  reverted: { tone: 'warning', icon: 'refresh', text: 'Will be reverted' },
} as const;

function Replaced({ taints }: { readonly taints: readonly Taint[] }): ReactNode {
  return (
    <>
      {taints.slice(0, 3).map((taint) => (
        <TaintChip key={taint.value ?? ''} taint={taint} wrap />
      ))}
      {taints.length > 3 && `and ${taints.length - 3} more`}
    </>
  );
}

function Subject({
  change,
  replaces,
}: {
  readonly change: Change;
  readonly replaces: readonly Taint[];
}): ReactNode {
  if (change.type === 'cordon' || change.type === 'uncordon')
    return <strong>{change.type === 'cordon' ? 'Cordon' : 'Uncordon'}</strong>;
  if (change.type === 'remove') {
    const { key, ifValue: value, effect } = change;
    return (
      <>
        <strong>Remove</strong>
        {effect ? (
          <TaintChip taint={{ key, value, effect }} wrap />
        ) : (
          <span>
            <code>{key}</code>, under every effect
          </span>
        )}
      </>
    );
  }
  return (
    <>
      <strong>{replaces.length > 0 ? 'Replace' : 'Add'}</strong>
      <Replaced taints={replaces} />
      {replaces.length > 0 && <span>with</span>}
      <TaintChip taint={change.taint} wrap />
    </>
  );
}

/** One change and, once the server has answered, whether it will last. */
export function ChangeView({
  change,
  preview,
}: {
  readonly change: Change;
  readonly preview: ChangePreview | undefined;
}): ReactNode {
  const lasts = preview && preview.nodes > 0 && LASTS[preview.lasts];
  const { nodes = 0, replaces = [], replacesOn = 0 } = preview ?? {};
  return (
    <Stack gap={1}>
      <Row>
        <Subject change={change} replaces={replacesOn === nodes ? replaces : []} />
        {preview?.nodes === 0 && <Badge icon="minus">Changes nothing</Badge>}
        {lasts && (
          <Badge tone={lasts.tone} icon={lasts.icon}>
            {lasts.text}
          </Badge>
        )}
      </Row>
      {replacesOn > 0 && replacesOn < nodes && (
        <Row>
          <span>
            On {formatCount(replacesOn)} of the {counted(nodes, 'node')} it replaces
          </span>
          <Replaced taints={replaces} />
        </Row>
      )}
      {preview?.detail && <p className="muted">{preview.detail}</p>}
    </Stack>
  );
}

/** What differs on one node. */
export function NodeDifference({
  change,
}: {
  readonly change: Impact['changes']['items'][number];
}): ReactNode {
  const { added, removed } = taintDifference(change.before, change.after);
  return (
    <ChipList>
      {change.cordoned !== undefined && (
        <Badge icon="lock">{change.cordoned ? 'Cordoned' : 'Uncordoned'}</Badge>
      )}
      {removed.map((taint, index) => (
        <TaintChip key={`-${index}`} taint={taint} change="removed" />
      ))}
      {added.map((taint, index) => (
        <TaintChip key={index} taint={taint} change="added" />
      ))}
    </ChipList>
  );
}
