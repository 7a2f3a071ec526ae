import type { Explanation } from '@taintmap/api';
import { counted, nameKey, refKey, type ObjectRef, saidWhen } from '@taintmap/core';
import { NEW_NODE_LABELS } from '@taintmap/core/explain';
import type { ReactNode } from 'react';
import { problemOf } from '../../api/api-error.ts';
import { useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { usePlan } from '../../plan/plan-store.ts';
import { useSearchParams } from '../../state/location.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Row, Section, Spacer, Stack } from '../../ui/layout.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import { Answered, EmptyState } from '../../ui/states.tsx';
import { TolerationChip } from '../../ui/toleration-chip.tsx';
import { BlockedGroups } from './blocked-groups.tsx';
import { explanationMarkdown } from './explanation-markdown.ts';
import styles from './explanation.module.css';
import { FixList } from './fix-list.tsx';
import { Funnel } from './funnel.tsx';
import { NodeNames } from './node-names.tsx';
import { NEW_NODE_LOOKS, stateLabel, STATES } from './wording.ts';

interface Props {
  readonly explanation: Explanation;
}

function showFixes({ target }: { readonly target: Element }): void {
  const fixes = target.closest('article')?.querySelector('[aria-label=Fixes]');
  fixes?.parentElement?.scrollIntoView();
  fixes?.querySelector('summary')?.focus();
}

function Lead({ explanation }: Props): ReactNode {
  const { kind, namespace, name, workload, state, summary, withoutPlan } = explanation;
  const [best] = explanation.fixes;
  const [params] = useSearchParams();
  const cluster = useStatus((status) => status.name);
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
          text={() => explanationMarkdown(explanation, { cluster, isPlanned })}
        />
      </div>
      <Row>
        <Badge tone={STATES[state].tone} icon={STATES[state].icon}>
          {stateLabel(explanation)}
        </Badge>
        {kind !== 'Pod' && <span className="muted">Judged as one new replica.</span>}
        {refKey(workload) !== refKey(explanation) && (
          <span className="muted">
            Of{' '}
            <ScreenLink screen="pending" search={{ ...params, ...workload }}>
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
      {best && !best.lastResort && (
        <p>
          <strong>Best fix</strong> {best.summary}{' '}
          <Button size="small" onPress={showFixes}>
            See how
          </Button>
        </p>
      )}
      {isPlanned && (
        <Callout tone="accent" icon="edit" title="As it would be with the staged plan">
          {withoutPlan && <p>Without the plan: {withoutPlan}</p>}
          <p>Each pod is judged alone. The plan’s preview says how many would fit together.</p>
        </Callout>
      )}
    </Stack>
  );
}

function SchedulerWord({ explanation: { schedulerMessage, predictedMessage } }: Props): ReactNode {
  if (!schedulerMessage) {
    return (
      predictedMessage && (
        <Section level={3} title="The scheduler would say">
          <blockquote className={styles.quote}>{predictedMessage}</blockquote>
        </Section>
      )
    );
  }
  const { message, ageSeconds, outdated } = schedulerMessage;
  return (
    <Section level={3} title={saidWhen(ageSeconds)}>
      <blockquote className={styles.quote}>{message}</blockquote>
      {outdated && (
        <Row>
          <Badge tone="warning" icon="history">
            The cluster has changed since
          </Badge>
        </Row>
      )}
    </Section>
  );
}

function Sentences({
  title,
  items,
}: {
  readonly title: string;
  readonly items: readonly string[];
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section level={3} title={title}>
      <ul className={styles.sentences} aria-label={title}>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </Section>
  );
}

function Remedies({ explanation: { fixes, advice } }: Props): ReactNode {
  const safe = fixes.filter(({ lastResort }) => !lastResort);
  const last = fixes.filter(({ lastResort }) => lastResort);
  return (
    <>
      {safe.length > 0 && (
        <Section level={3} title="Fixes" description="Best first. Each was checked by simulation.">
          <FixList label="Fixes" fixes={safe} />
        </Section>
      )}
      <Sentences title="Advice" items={advice} />
      {last.length > 0 && (
        <Section level={3} title="Last resort: the control plane">
          <FixList label="Last resort" fixes={last} />
        </Section>
      )}
    </>
  );
}

function Parts({ explanation }: Props): ReactNode {
  const { nodeCount, feasibleNodes, blocked, newNode, tolerations, notChecked } = explanation;
  return (
    <Stack gap={5}>
      <Lead explanation={explanation} />
      <div className={styles.sideBySide}>
        {nodeCount > 0 && (
          <Section level={3} title="Nodes left after each rule">
            <Funnel explanation={explanation} />
          </Section>
        )}
        <SchedulerWord explanation={explanation} />
      </div>
      {feasibleNodes.count > 0 && (
        <Section level={3} title={`Fits on ${counted(feasibleNodes.count, 'node')}`}>
          <NodeNames nodes={feasibleNodes} few={8} />
        </Section>
      )}
      {blocked.length > 0 && (
        <Section level={3} title="Every blocker, nearest nodes first">
          <BlockedGroups explanation={explanation} />
        </Section>
      )}
      {newNode && (
        <Callout {...NEW_NODE_LOOKS[newNode.status]} title={NEW_NODE_LABELS[newNode.status]}>
          {newNode.detail}
        </Callout>
      )}
      <Remedies explanation={explanation} />
      <Sentences title="Not checked" items={notChecked} />
      {tolerations.length > 0 && (
        <Section level={3} title="Its tolerations">
          <Row gap={1}>
            {tolerations.map(({ toleration, addedBy }, index) => (
              <TolerationChip key={index} toleration={toleration} added={addedBy !== undefined} wrap />
            ))}
          </Row>
        </Section>
      )}
    </Stack>
  );
}

export function ExplanationPane({ subject }: { readonly subject: ObjectRef }): ReactNode {
  const query = useQuestion('POST /sources/:source/explain', subject);
  const problem = query.error && problemOf(query.error);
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
