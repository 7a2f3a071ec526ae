import type { MatrixSpec } from '@taintmap/api';
import type { ReactNode } from 'react';
import { usePlan } from '../../plan/plan-store.ts';
import type { IconName } from '../../ui/icon-paths.ts';
import { Icon } from '../../ui/icon.tsx';
import type { Tone } from '../../ui/tone.ts';
import { VERDICT_LOOKS } from './looks.ts';
import styles from './matrix.module.css';

interface EntryProps {
  readonly icon: IconName;
  readonly tone: Tone;
  readonly meaning: string;
  readonly children: string;
}

function Entry({ icon, tone, meaning, children }: EntryProps): ReactNode {
  return (
    <li title={meaning}>
      <span className={styles.sample} data-tone={tone}>
        <Icon name={icon} size={12} />
      </span>
      {children}
      <span className="visually-hidden">: {meaning}</span>
    </li>
  );
}

export function Legend({ spec: { allRules, groupBy = 'taints' } }: { readonly spec: MatrixSpec }): ReactNode {
  const hasPlan = usePlan() !== undefined;
  return (
    <ul className={styles.legend} aria-label="Legend">
      {Object.entries(VERDICT_LOOKS).map(([verdict, look]) => {
        if (allRules && verdict === 'untainted') return null;
        const isFit = allRules && verdict === 'tolerated';
        return (
          <Entry
            key={verdict}
            {...look}
            {...(isFit && { meaning: 'Some node passes every scheduling rule.' })}
          >
            {isFit ? 'fits' : verdict}
          </Entry>
        );
      })}
      {allRules && (
        <Entry icon="close" tone="neutral" meaning="The taints let it in, and another rule keeps it out.">
          other rule
        </Entry>
      )}
      {groupBy !== 'taints' && (
        <Entry
          icon="mixed"
          tone="success"
          meaning="The nodes differ. The cell counts those whose taints let it in."
        >
          mixed
        </Entry>
      )}
      <li>
        <span className={styles.mark}>3</span>pods run here
      </li>
      <li title="They were placed before the taint came, and could not be placed here again.">
        <span className={styles.mark} data-misplaced>
          1!
        </span>
        despite a taint
      </li>
      {hasPlan && (
        <li>
          <span className={styles.sample} data-changed />
          changed by the plan
        </li>
      )}
    </ul>
  );
}
