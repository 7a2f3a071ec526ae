import { counted, formatSeconds, formatTaint, nameKey, type ObjectRef } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { Icon } from '../../ui/icon.tsx';
import { Section } from '../../ui/layout.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';

const ROUTE = 'GET /sources/:source/timeline/incidents';

function useAge(): (time: number) => string {
  const now = useStatus((status) => Math.floor(status.now / 10_000) * 10_000);
  return (time) =>
    now - time < 60_000 ? 'just now' : `${formatSeconds(Math.round((now - time) / 60_000) * 60)} ago`;
}

/** The last change that deleted pods, if it was within the hour. */
export function LastIncident({ className }: { readonly className?: string }): ReactNode {
  const [last, ...others] = useQuestion(ROUTE, undefined).data?.incidents ?? [];
  const ageOf = useAge();
  if (!last) return null;
  const { id, time, taint, writer, workloads } = last;
  const pods = workloads.reduce((sum, each) => sum + each.pods, 0);
  return (
    <span data-tone="danger">
      <ScreenLink
        screen="timeline"
        search={{ entry: id }}
        className={className}
        title={`${formatTaint(taint)}${writer ? `, added by ${writer}` : ''}`}
      >
        <Icon name="eject" size={12} />
        {counted(pods, 'pod')} deleted by a taint {ageOf(time)}
        {others.length > 0 && ', and more earlier'}
        <Icon name="arrow-right" size={12} />
      </ScreenLink>
    </span>
  );
}

export function RecentDeletions({ kind, namespace, name }: ObjectRef): ReactNode {
  const incidents = useQuestion(ROUTE, undefined).data?.incidents ?? [];
  const ageOf = useAge();
  const losses = incidents.flatMap(({ workloads, ...incident }) =>
    workloads
      .filter(
        ({ workload }) =>
          workload.kind === kind && workload.namespace === namespace && workload.name === name,
      )
      .map(({ pods }) => ({ ...incident, pods })),
  );
  if (losses.length === 0) return null;
  return (
    <Section level={3} title="Recent deletions">
      {losses.map(({ id, time, taint, writer, pods }) => (
        <p key={id}>
          <ScreenLink screen="timeline" search={{ workload: nameKey(namespace, name), entry: id }}>
            {counted(pods, 'pod')}
          </ScreenLink>
          , by <code>{formatTaint(taint)}</code>, added {ageOf(time)}
          {writer && ` by ${writer}`}.
        </p>
      ))}
    </Section>
  );
}
