import { nameKey, refKey, type ObjectRef } from '@taintmap/core';
import {
  explanationDoc,
  fixOutcome,
  leadOf,
  needsAdministrator,
  readiness,
  stateBadge,
  toMarkdown,
} from '@taintmap/core/reports';
import type { ExplanationReport } from '@taintmap/core/schemas';
import { useEffect, type ReactNode } from 'react';
import { problemOf } from '../../api/api-error.ts';
import { useIsLimited, useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { Blocks } from '../../document/blocks.tsx';
import { TextView } from '../../document/text.tsx';
import { usePlan } from '../../plan/plan-store.ts';
import { useSearchParams } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Row, Spacer, Stack } from '../../ui/layout.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import { Answered, EmptyState, Loading } from '../../ui/states.tsx';
import styles from './explanation.module.css';

const GROUPS_COPIED = 20;

interface Props {
  readonly explanation: ExplanationReport;
}

function showFixes({ target }: { readonly target: Element }): void {
  const fixes = target.closest('article')?.querySelector('[aria-label=Fixes]');
  fixes?.parentElement?.scrollIntoView();
  fixes?.querySelector('summary')?.focus();
}

function Lead({ explanation }: Props): ReactNode {
  const { kind, namespace, name, workload, pods } = explanation;
  const [summary, ...details] = leadOf(explanation);
  const [best] = explanation.fixes;
  const [params] = useSearchParams();
  const cluster = useStatus((status) => status.name);
  const isLimited = useIsLimited();
  const isPlanned = usePlan() !== undefined;
  return (
    <Stack gap={2}>
      <div className={styles.heading}>
        <h2 className={styles.subject}>
          <span className="muted">{kind}</span> {nameKey(namespace, name)}
        </h2>
        <CopyButton
          size="small"
          label="Copy as Markdown"
          text={() =>
            toMarkdown(explanationDoc(explanation, { cluster, isPlanned, mostGroups: GROUPS_COPIED }))
          }
        />
      </div>
      {pods && (
        <Callout
          tone={pods.ready === pods.wanted && explanation.state !== 'failing' ? 'success' : 'warning'}
          title={readiness(pods, explanation.state)}
        />
      )}
      <Row>
        <TextView text={stateBadge(explanation)} />
        {kind !== 'Pod' && !explanation.rollout && <span className="muted">Judged as one new replica.</span>}
        {refKey(workload) !== refKey(explanation) && (
          <span className="muted">
            Of{' '}
            <ScreenLink screen="pending" search={{ ...params, ...workload, of: undefined }}>
              {workload.kind} {workload.name}
            </ScreenLink>
          </span>
        )}
        <Spacer />
        <ScreenLink screen="matrix" search={{ rules: 'all', row: `${kind}/${namespace}/${name}` }}>
          Show in the matrix
        </ScreenLink>
      </Row>
      <p className={styles.summary}>{summary}</p>
      {details.map((detail) => (
        <p key={detail}>{detail}</p>
      ))}
      {best && !best.lastResort && (
        <p>
          <strong>Best fix</strong> {best.summary} {best.rollout && `${fixOutcome(best)}. `}
          {isLimited && needsAdministrator(best) && 'It needs an administrator. '}
          <Button size="small" onPress={showFixes}>
            See how
          </Button>
        </p>
      )}
    </Stack>
  );
}

function Parts({ explanation }: Props): ReactNode {
  const asksIn = useStatus(({ name, namespaces }) => namespaces && name);
  const isPlanned = usePlan() !== undefined;
  return (
    <Stack gap={5}>
      <Lead explanation={explanation} />
      <Blocks key={refKey(explanation)} blocks={explanationDoc(explanation, { isPlanned, asksIn }).blocks} />
    </Stack>
  );
}

/**
 * Most fixes replace the pod. So the address keeps the pod's workload as `of`, and moves on to it once the pod is gone,
 * even in a link that is opened later. Tells whether it is moving on.
 */
function useWorkloadOnceGone(subject: ObjectRef, workload: ObjectRef | undefined, isGone: boolean): boolean {
  const [{ of }, setParams] = useSearchParams();
  const hasOwner = subject.kind === 'Pod' && workload?.kind !== 'Pod';
  const owner = hasOwner ? (workload ? `${workload.kind}/${workload.name}` : of) : undefined;
  useEffect(() => {
    const [kind, name] = owner?.split('/') ?? [];
    if (isGone && name) setParams({ kind, name, of: undefined });
    else if (owner !== of) setParams({ of: owner });
  }, [isGone, owner, of, setParams]);
  return isGone && owner?.includes('/') === true;
}

export function ExplanationPane({ subject }: { readonly subject: ObjectRef }): ReactNode {
  const query = useQuestion('POST /sources/:source/explain', subject);
  const problem = query.error && problemOf(query.error);
  const isMovingOn = useWorkloadOnceGone(subject, query.data?.workload, problem?.code === 'not-found');
  if (isMovingOn) return <Loading />;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <article
      className={styles.pane}
      aria-label="Explanation"
      aria-busy={query.isPlaceholderData}
      tabIndex={0}
    >
      {problem?.code === 'not-found' ? (
        <EmptyState icon="pod" title={problem.message}>
          {problem.next}
        </EmptyState>
      ) : (
        <Answered query={query} loading="Judging every node">
          {(explanation) => <Parts explanation={explanation} />}
        </Answered>
      )}
    </article>
  );
}
