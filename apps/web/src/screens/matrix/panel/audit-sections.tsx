import { counted, formatCount, formatToleration, refKey } from '@taintmap/core';
import { leftOut } from '@taintmap/core/reports';
import type { MatrixAudit } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import { useSearchParams } from '../../../state/location.ts';
import { Section, Stack } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { TolerationChip } from '../../../ui/toleration-chip.tsx';
import styles from './panel.module.css';

function Workloads({ list }: { readonly list: MatrixAudit['present'] }): ReactNode {
  const [params] = useSearchParams();
  return (
    <ul className={styles.workloads}>
      {list.items.map((workload) => (
        <li key={refKey(workload)}>
          <ScreenLink
            screen="matrix"
            search={{ ...params, row: refKey(workload) }}
            className="mono"
            title={workload.kind}
          >
            {workload.namespace}/{workload.name}
          </ScreenLink>
          <span className="muted">{workload.pods > 0 ? counted(workload.pods, 'pod') : 'none here'}</span>
        </li>
      ))}
      {list.hidden ? (
        <li className="muted">{leftOut({ ...list, noun: 'workload' })}</li>
      ) : (
        list.total > list.items.length && (
          <li className="muted">and {formatCount(list.total - list.items.length)} more</li>
        )
      )}
    </ul>
  );
}

/** Who may enter a column, who is there, and who should not be. */
export function AuditSections({ audit }: { readonly audit: MatrixAudit }): ReactNode {
  const { entries, present, despite, withoutAccelerator } = audit;
  return (
    <>
      {despite.total > 0 && (
        <Section level={3} title="Here despite a taint" description="They could not be placed here again.">
          <Workloads list={despite} />
        </Section>
      )}
      {withoutAccelerator && (
        <Section
          level={3}
          title="Holding room without an accelerator"
          description={
            withoutAccelerator.total === 0
              ? 'Nobody, apart from DaemonSets.'
              : 'They take CPU and memory here, and request no accelerator.'
          }
        >
          {withoutAccelerator.total > 0 && <Workloads list={withoutAccelerator} />}
        </Section>
      )}
      <Section
        level={3}
        title="Who may enter"
        description={entries.total === 0 && 'No workload tolerates these taints.'}
      >
        {entries.items.map(({ tolerations, workloads }) => (
          <Stack key={tolerations.map(formatToleration).join()} gap={1}>
            <ChipList>
              <span className="muted">
                {counted(workloads.total, 'workload')}
                {tolerations.length > 0 ? ', by' : ', with no need of a toleration'}
              </span>
              {tolerations.map((toleration) => (
                <TolerationChip key={formatToleration(toleration)} toleration={toleration} wrap />
              ))}
            </ChipList>
            {tolerations.length > 0 && <Workloads list={workloads} />}
          </Stack>
        ))}
        {entries.total > entries.items.length && (
          <p className="muted">
            {entries.hidden === entries.total
              ? 'Only workloads of other teams.'
              : `and ${counted(entries.total - entries.items.length, 'more way')} in`}
          </p>
        )}
      </Section>
      <Section level={3} title="Who is here" description={present.total === 0 && 'No pod is on these nodes.'}>
        <Workloads list={present} />
      </Section>
    </>
  );
}
