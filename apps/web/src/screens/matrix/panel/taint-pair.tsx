import type { MatrixDetail } from '@taintmap/api';
import { formatSeconds, listed } from '@taintmap/core';
import type { ReactNode } from 'react';
import { lookOfEffect } from '../../../ui/effects.ts';
import { Icon } from '../../../ui/icon.tsx';
import { TaintChip } from '../../../ui/taint-chip.tsx';
import { TolerationChip } from '../../../ui/toleration-chip.tsx';
import styles from './panel.module.css';

type Pair = NonNullable<MatrixDetail['cell']>['pairings']['items'][number]['pairs'][number];
type NearMiss = NonNullable<Pair['nearMiss']>;

interface Props {
  readonly pair: Pair;
  readonly tolerations: NonNullable<MatrixDetail['row']>['tolerations'];
}

const FIELDS = ['key', 'operator', 'value', 'effect'] as const;

const HOWS: Readonly<Record<NearMiss['differences'][number]['how'], string>> = {
  different: 'differs',
  'letter-case': 'differs in letter case',
  typo: 'looks like a typo',
  renamed: 'has been renamed',
};

/** The toleration's fields as in a manifest, with those that miss marked. */
function NearestMiss({
  miss: { toleration, differences, corrected },
}: {
  readonly miss: NearMiss;
}): ReactNode {
  return (
    <>
      <p>
        <strong>Not tolerated.</strong> In the nearest toleration,{' '}
        {listed(differences.map(({ field, how }) => `the ${field} ${HOWS[how]}`))}:
      </p>
      <dl className={styles.fields}>
        {FIELDS.map((field) => {
          const differs = differences.some((each) => each.field === field);
          return (
            (differs || toleration[field] !== undefined) && (
              <div key={field}>
                <dt>{field}:</dt>
                <dd>
                  {differs ? <mark>{toleration[field] ?? '""'}</mark> : toleration[field]}
                  {differs && <span className="muted"> needs {corrected[field] ?? '""'}</span>}
                </dd>
              </div>
            )
          );
        })}
      </dl>
    </>
  );
}

/** One taint, beside the toleration that matches it or comes nearest. */
export function TaintPair({ pair: { taint, match, nearMiss }, tolerations }: Props): ReactNode {
  const found = match === undefined ? undefined : tolerations[match];
  const seconds = taint.effect === 'NoExecute' ? found?.toleration.tolerationSeconds : undefined;
  return (
    <li className={styles.pair}>
      <TaintChip taint={taint} wrap />
      <div className={styles.answer} data-tone={found ? 'success' : lookOfEffect(taint.effect).tone}>
        <Icon name={found ? 'check' : 'close'} />
        <div>
          {found && (
            <>
              <p>Tolerated{seconds !== undefined && ` for ${formatSeconds(seconds)}`}, by</p>
              <TolerationChip toleration={found.toleration} added={found.addedBy !== undefined} wrap />
            </>
          )}
          {nearMiss && <NearestMiss miss={nearMiss} />}
          {!found && !nearMiss && (
            <p>
              <strong>Not tolerated.</strong> No toleration comes near.
            </p>
          )}
        </div>
      </div>
    </li>
  );
}
