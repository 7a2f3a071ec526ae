import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { ToggleButton } from 'react-aria-components';
import { useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { useCompared } from '../../diff/use-compared.ts';
import { usePlan } from '../../plan/plan-store.ts';
import type { IconName } from '../../ui/icon-paths.ts';
import { Icon } from '../../ui/icon.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import type { Tone } from '../../ui/tone.ts';
import { LastIncident } from '../timeline/recent-deletions.tsx';
import styles from './matrix.module.css';
import { useMatrixParams } from './params.ts';

interface FilterProps {
  /** The parameter that it sets to 1. */
  readonly param: string;
  readonly count: number | undefined;
  readonly icon: IconName;
  readonly tone: Tone;
  readonly one: string;
  readonly many: string;
}

/** It stays while it is on, even at zero, so that it can be turned off. */
function Filter({ param, count, icon, tone, one, many }: FilterProps): ReactNode {
  const [params, setParams] = useMatrixParams();
  const isOn = params[param] === '1';
  if (count === undefined || (count === 0 && !isOn)) return null;
  return (
    <ToggleButton
      className={styles.item}
      data-tone={tone}
      isSelected={isOn}
      onChange={() => setParams({ [param]: isOn ? '' : '1' })}
    >
      <Icon name={icon} size={12} />
      {counted(count, one, many)}
      {isOn && <Icon name="close" size={12} />}
    </ToggleButton>
  );
}

/** What needs a look now, in the whole cluster. */
export function Strip(): ReactNode {
  const compare = useCompared();
  const { data } = useQuestion('POST /sources/:source/matrix/attention', { compare });
  const findings = useQuestion('POST /sources/:source/findings', { limit: 0 }).data;
  const starting = useStatus(({ counts }) => counts.starting);
  const isReady = useStatus(({ ready }) => ready);
  const hasPlan = usePlan() !== undefined;
  const incidents = useQuestion('GET /sources/:source/timeline/incidents', undefined).data?.incidents;
  const pending = data && Math.max(0, data.pendingPods - starting);
  const errors = findings?.counts.error;
  const isCalm =
    isReady &&
    [pending, data?.despitePods, data?.failedNodes, errors, incidents?.length].every((count) => count === 0);
  const unchecked = findings?.notChecked.length ?? 0;
  return (
    <section className={styles.strip} aria-label="Needs a look">
      <LastIncident className={styles.item} />
      {hasPlan && !compare && (
        <Filter
          param="changed"
          count={data?.changedNodes}
          icon="edit"
          tone="accent"
          one="node changed by the plan"
          many="nodes changed by the plan"
        />
      )}
      <Filter
        param="pending"
        count={pending}
        icon="clock"
        tone="warning"
        one="pod Pending"
        many="pods Pending"
      />
      <Filter
        param="despite"
        count={data?.despitePods}
        icon="alert"
        tone="danger"
        one="pod runs despite a taint"
        many="pods run despite a taint"
      />
      <Filter
        param="failed"
        count={data?.failedNodes}
        icon="node"
        tone="danger"
        one="failed node"
        many="failed nodes"
      />
      {errors ? (
        <span data-tone="danger">
          <ScreenLink screen="findings" search={{ severity: 'error' }} className={styles.item}>
            <Icon name="error" size={12} />
            {counted(errors, 'error')} in Findings
            <Icon name="arrow-right" size={12} />
          </ScreenLink>
        </span>
      ) : null}
      {isCalm && (
        <p className={styles.calm}>
          Nothing needs a look
          {unchecked > 0 && (
            <>
              {' in what was read. '}
              <ScreenLink screen="findings">What was not checked</ScreenLink>
            </>
          )}
        </p>
      )}
    </section>
  );
}
