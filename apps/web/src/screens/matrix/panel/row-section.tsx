import type { MatrixDetail } from '@taintmap/api';
import { listed } from '@taintmap/core';
import type { ReactNode } from 'react';
import { Section } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { TolerationChip } from '../../../ui/toleration-chip.tsx';
import { RecentDeletions } from '../../timeline/recent-deletions.tsx';
import { LineLinks } from './line-links.tsx';

export function RowSection({ row }: Required<Pick<MatrixDetail, 'row'>>): ReactNode {
  const { kind, namespace, name, tolerations, pending, pods, node } = row;
  const adders = [...new Set(tolerations.flatMap(({ addedBy }) => addedBy ?? []))];
  return (
    <>
      <RecentDeletions kind={kind} namespace={namespace} name={name} />
      <Section
        level={3}
        title="Tolerations"
        description={pods === 0 && 'It has no pods, so these are what its template would get.'}
      >
        {tolerations.length === 0 && <p className="muted">None.</p>}
        <ChipList>
          {tolerations.map(({ toleration, addedBy }, index) => (
            <TolerationChip key={index} toleration={toleration} added={addedBy !== undefined} wrap />
          ))}
        </ChipList>
        {adders.length > 0 && <p className="muted">Those marked as added come from {listed(adders, 4)}.</p>}
        <p>
          <ScreenLink screen="pending" search={{ kind, namespace, name }}>
            {pending > 0 ? 'Why is it Pending?' : 'Where could it run?'}
          </ScreenLink>
        </p>
      </Section>
      {node && (
        <Section level={3} title="Its node">
          <LineLinks links={[{ name: node, search: { col: `node/${node}` } }]} total={1} />
        </Section>
      )}
    </>
  );
}
