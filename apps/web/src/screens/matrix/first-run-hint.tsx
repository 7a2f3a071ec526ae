import { useState, type ReactNode } from 'react';
import { readStored, writeStored } from '../../state/storage.ts';
import { Button } from '../../ui/button.tsx';
import { EFFECT_LOOKS } from '../../ui/effects.ts';
import { Icon } from '../../ui/icon.tsx';
import styles from './matrix.module.css';

const KEY = 'taintmap.hint.effects';

/** Shown until it is dismissed. The help dialog keeps the same lesson. */
export function FirstRunHint(): ReactNode {
  const [isDismissed, setDismissed] = useState(() => readStored('localStorage', KEY) !== undefined);
  if (isDismissed) return null;
  const dismiss = (): void => {
    writeStored('localStorage', KEY, 'dismissed');
    setDismissed(true);
  };
  return (
    <section className={styles.hint} aria-label="How taints work">
      <p>
        <strong>A taint keeps pods off a node unless they tolerate it.</strong>
      </p>
      <dl>
        {Object.entries(EFFECT_LOOKS).map(([effect, { icon, tone, meaning }]) => (
          <div key={effect} data-tone={tone}>
            <dt>
              <Icon name={icon} size={12} /> {effect}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <Button size="small" onPress={dismiss}>
        Got it
      </Button>
    </section>
  );
}
