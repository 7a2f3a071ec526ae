import { counted } from '@taintmap/core';
import { basisNotes } from '@taintmap/core/reports';
import type { Timeline } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import { useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { clockTime } from '../../shell/clock-time.ts';
import { useSearchParams } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Card, Section, Stack } from '../../ui/layout.tsx';
import { usePage } from '../../ui/pager.tsx';
import { Answered, EmptyState } from '../../ui/states.tsx';
import { Switch } from '../../ui/toggles.tsx';
import { Chart } from './chart.tsx';
import { EntryDrawer } from './entry-drawer.tsx';
import { EntryList } from './entry-list.tsx';
import { LENGTHS, paramsOf, periodOf, reaching } from './period.ts';
import styles from './timeline.module.css';
import { FILTERS, Toolbar } from './toolbar.tsx';

type Props = { readonly timeline: Timeline };

function Nothing({ timeline: { earlier, to } }: Props): ReactNode {
  const [params, setParams] = useSearchParams();
  const isFiltered = FILTERS.some(({ param }) => params[param]);
  const clear = (): void => setParams(Object.fromEntries(FILTERS.map(({ param }) => [param, undefined])));
  const actions = (
    <>
      {earlier !== undefined && (
        <Button icon="history" onPress={() => setParams(paramsOf(reaching(earlier, to)), { push: true })}>
          Go back to the last one, {clockTime(earlier)}
        </Button>
      )}
      {isFiltered && <Button onPress={clear}>Clear the filters</Button>}
    </>
  );
  return (
    <Card>
      <EmptyState
        icon="history"
        title={isFiltered ? 'No change matches' : 'No change is known in this period'}
        actions={actions}
      >
        A change to a node’s taints or cordon shows here, whoever makes it, with the pods that it deleted.
      </EmptyState>
    </Card>
  );
}

function Basis({ timeline }: Props): ReactNode {
  const isLive = useStatus(({ type }) => type === 'live');
  const isVolatile = isLive && timeline.storage === 'memory';
  return (
    <p className={styles.basis}>
      {basisNotes(timeline, clockTime).join(' ')}
      {isVolatile && (
        <strong>
          {' '}
          The state folder cannot be written, so the timeline lives in memory and ends with this server.
        </strong>
      )}
    </p>
  );
}

function Changes({ timeline }: Props): ReactNode {
  const [{ routine, key }, setParams] = useSearchParams();
  const { entries, folded, deleted, notChecked } = timeline;
  const isUnfolded = routine ? routine === '1' : Boolean(key);
  const toggle = (folded > 0 || isUnfolded) && (
    <Switch
      isSelected={isUnfolded}
      onChange={(isOn) => setParams({ routine: isOn ? '1' : '0', page: undefined })}
    >
      {isUnfolded ? 'Routine changes' : counted(folded, 'routine change')} by conditions and autoscalers
    </Switch>
  );
  const title = `${counted(entries.total, 'change')}${deleted > 0 ? `, ${counted(deleted, 'pod')} deleted` : ''}`;
  return (
    <>
      {notChecked.length > 0 && (
        <Callout tone="warning" title="Not checked">
          {notChecked.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Callout>
      )}
      <Chart timeline={timeline} />
      <Section title={title} actions={toggle}>
        {entries.total === 0 ? <Nothing timeline={timeline} /> : <EntryList timeline={timeline} />}
        <Basis timeline={timeline} />
      </Section>
    </>
  );
}

export function ChangesTab(): ReactNode {
  const [params, setParams] = useSearchParams();
  const { node, key, writer, workload, routine, entry } = params;
  const period = periodOf(params);
  const query = useQuestion(
    'GET /sources/:source/timeline',
    {
      node,
      key,
      writer,
      workload,
      routine,
      ...(typeof period === 'string' ? { seconds: LENGTHS[period] } : period),
      ...usePage(),
    },
    { enabled: useStatus(({ ready }) => ready) },
  );
  return (
    <Stack gap={4}>
      <Toolbar />
      <Answered query={query}>{(timeline) => <Changes timeline={timeline} />}</Answered>
      {entry && <EntryDrawer key={entry} id={entry} onClose={() => setParams({ entry: undefined })} />}
    </Stack>
  );
}
