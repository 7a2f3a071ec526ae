import type { Pending } from '@taintmap/api';
import { counted, listed, type ObjectRef } from '@taintmap/core';
import { MERELY_STARTING } from '@taintmap/core/explain';
import { useEffect, type ReactNode } from 'react';
import { useIsLooking } from '../../api/session.ts';
import { useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { useSearchParams } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Page, Row } from '../../ui/layout.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Select } from '../../ui/select.tsx';
import { Answered, EmptyState } from '../../ui/states.tsx';
import { CauseList } from './cause-list.tsx';
import { ExplanationPane } from './explanation-pane.tsx';
import styles from './pending.module.css';

const LINES_OF_EACH_CAUSE = 5;
const LINES_OF_ONE_CAUSE = 200;

function Filters({ namespaces = [] }: { readonly namespaces: readonly string[] | undefined }): ReactNode {
  const [{ q = '', ns = '', cause }, setParams] = useSearchParams();
  const options = [...new Set([...namespaces, ...(ns ? [ns] : [])])].map((value) => ({
    value,
    label: value,
  }));
  return (
    <Row>
      <SearchField
        label="Find a pod, a workload or a cause"
        width={300}
        value={q}
        onChange={(text) => setParams({ q: text })}
      />
      <Select
        label="Namespace"
        hideLabel
        width={180}
        options={[{ value: '', label: 'All namespaces' }, ...options]}
        value={ns}
        onChange={(value) => setParams({ ns: value })}
      />
      {cause && (
        <Button icon="close" onPress={() => setParams({ cause: undefined }, { push: true })}>
          Show every cause
        </Button>
      )}
    </Row>
  );
}

function Nothing({ answer, starting }: { readonly answer: Pending; readonly starting: number }): ReactNode {
  const [{ q, ns, cause }, setParams] = useSearchParams();
  const hasNoPods = useStatus(({ type, counts }) => type === 'files' && counts.pods === 0);
  const isLooking = useIsLooking();
  if (starting === 0 && answer.others.length === 0 && (q ?? ns ?? cause)) {
    const clear = (): void => setParams({ q: undefined, ns: undefined, cause: undefined });
    return (
      <EmptyState title="Nothing matches" actions={<Button onPress={clear}>Clear the filters</Button>} />
    );
  }
  const waiting = starting > 0 ? 'stuck' : 'Pending';
  if (hasNoPods) return <EmptyState icon="file" title="The files hold no unfinished pods" />;
  if (answer.notChecked.length > 0 || isLooking)
    return <EmptyState icon="help" title={`No ${waiting} pod is known`} />;
  return (
    <EmptyState icon="check-circle" tone="success" title={`No pod is ${waiting}`}>
      Search for any pod or workload to see where it could run.
    </EmptyState>
  );
}

function Starting({ pods }: { readonly pods: number }): ReactNode {
  const [params] = useSearchParams();
  return (
    <p className="muted">
      {counted(pods, 'pod has a node and is', 'pods have a node and are')} starting.{' '}
      <ScreenLink screen="pending" search={{ ...params, cause: MERELY_STARTING }}>
        Show what is starting
      </ScreenLink>
    </p>
  );
}

function Panes({ all, isStale }: { readonly all: Pending; readonly isStale: boolean }): ReactNode {
  const [{ kind = 'Pod', namespace = 'default', name, q, cause }, setParams] = useSearchParams();
  const folded = (q ?? cause) ? undefined : all.causes.find(({ title }) => title === MERELY_STARTING);
  const answer = { ...all, causes: all.causes.filter((each) => each !== folded) };
  const starting = folded?.pods ?? 0;
  const chosen: ObjectRef | undefined = name === undefined ? undefined : { kind, namespace, name };
  const first = answer.causes[0]?.lines[0]?.subject;
  // The choice goes into the address, so that it holds when its pod moves in the list or leaves it.
  useEffect(() => {
    if (name === undefined && first && !isStale) setParams({ ...first });
  }, [name, first, isStale, setParams]);
  const isEmpty = answer.causes.length + answer.others.length === 0;
  const nothing = <Nothing answer={answer} starting={starting} />;
  return (
    <>
      {starting > 0 && <Starting pods={starting} />}
      {isEmpty && !chosen ? (
        nothing
      ) : (
        <div className={styles.panes}>
          <nav className={styles.list} aria-label="Pending pods by cause" aria-busy={isStale}>
            {(isEmpty || (answer.causes.length === 0 && !q)) && nothing}
            {!isEmpty && <CauseList answer={answer} chosen={chosen} />}
          </nav>
          {chosen ? (
            <ExplanationPane key={JSON.stringify(chosen)} subject={chosen} />
          ) : (
            <EmptyState icon="pod" title="Choose one to see where it could run" />
          )}
        </div>
      )}
    </>
  );
}

export default function PendingScreen(): ReactNode {
  const [{ q, ns, cause }] = useSearchParams();
  const own = useStatus(({ namespaces }) => namespaces?.join(' '))?.split(' ');
  const query = useQuestion('POST /sources/:source/pending', {
    text: q,
    namespace: ns,
    cause,
    limit: cause ? LINES_OF_ONE_CAUSE : LINES_OF_EACH_CAUSE,
  });
  return (
    <Page
      title="Pending"
      description={
        own === undefined
          ? 'Why pods wait, and where any pod could run.'
          : `Your workloads in ${listed(own)}. Those that wait come first.`
      }
      actions={<Filters namespaces={own ?? query.data?.namespaces} />}
      fill
    >
      {query.data?.notChecked.map((gap) => (
        <Callout key={gap} tone="warning">
          {gap}
        </Callout>
      ))}
      <Answered query={query} loading="Explaining every Pending pod">
        {(answer) => <Panes all={answer} isStale={query.isPlaceholderData} />}
      </Answered>
    </Page>
  );
}
