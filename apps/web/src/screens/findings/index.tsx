import type { Findings } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useIsLooking } from '../../api/session.ts';
import { useIsLimited } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { useSearchParams } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Page, Row } from '../../ui/layout.tsx';
import { Pager, usePage } from '../../ui/pager.tsx';
import { Answered, EmptyState } from '../../ui/states.tsx';
import { Filters } from './filters.tsx';
import { FindingItem } from './finding-item.tsx';
import styles from './findings.module.css';
import { isSeverity } from './severities.ts';

function Nothing({ answer: { rules, hasSubjects, notChecked } }: { readonly answer: Findings }): ReactNode {
  const [{ q, rule, severity, page }, setParams] = useSearchParams();
  const isLooking = useIsLooking();
  if (q ?? rule ?? severity ?? page) {
    const clear = (): void =>
      setParams({ q: undefined, rule: undefined, severity: undefined, page: undefined });
    return (
      <EmptyState title="No finding matches" actions={<Button onPress={clear}>Clear the filters</Button>} />
    );
  }
  if (!hasSubjects)
    return <EmptyState title="Nothing to check">No node, pod, workload or pool was read.</EmptyState>;
  if (isLooking) return <EmptyState title="Nothing found in the namespaces known so far" />;
  if (notChecked.length > 0) {
    return (
      <EmptyState title="Nothing found in what was read">
        Some of the {rules.length} rules lacked their input, as listed below.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon="check-circle" tone="success" title="No findings">
      None of the {rules.length} rules found anything.
    </EmptyState>
  );
}

export default function FindingsScreen(): ReactNode {
  const [params] = useSearchParams();
  const isLimited = useIsLimited();
  const query = useQuestion('POST /sources/:source/findings', {
    severity: isSeverity(params.severity) ? params.severity : undefined,
    rule: params.rule,
    text: params.q,
    ...usePage(),
  });
  return (
    <Page
      title="Findings"
      description={`What is wrong with ${isLimited ? 'taints and your own' : 'taints and'} tolerations, worst first.`}
    >
      <Filters answer={query.data} />
      <Answered query={query} loading="Checking every rule">
        {(answer) => (
          <>
            {answer.cleared > 0 && (
              <Callout tone="success">The staged plan clears {counted(answer.cleared, 'finding')}.</Callout>
            )}
            {answer.findings.length === 0 ? (
              <Nothing answer={answer} />
            ) : (
              <ul className={styles.list} aria-label="Findings" aria-busy={query.isPlaceholderData}>
                {withKeys(answer.findings).map(([key, finding]) => (
                  <FindingItem key={key} finding={finding} />
                ))}
              </ul>
            )}
            {answer.findings.length < answer.total && (
              <Row>
                <Pager total={answer.total} />
              </Row>
            )}
            {answer.notChecked.map((gap) => (
              <p key={gap} className="muted">
                Not checked: {gap}
              </p>
            ))}
          </>
        )}
      </Answered>
    </Page>
  );
}

/** A message changes as its ages grow, so it cannot be the key that keeps a finding's focus and open list. */
function withKeys(findings: Findings['findings']): (readonly [string, Findings['findings'][number]])[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const [first] = finding.objects;
    const key = `${finding.rule} ${first?.kind}/${first?.namespace}/${first?.name}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return [`${key} ${seen.get(key)}`, finding];
  });
}
