import { formatTaint, type Taint } from '@taintmap/core';
import type { ReactNode } from 'react';
import { Breakable } from './breakable.tsx';
import styles from './chip.module.css';
import { lookOfEffect } from './effects.ts';
import { Icon } from './icon.tsx';

interface Props {
  readonly taint: Taint;
  /** How the staged plan alters it. */
  readonly change?: 'added' | 'removed';
  /** Shows all of a long key on several lines, where it would be cut short. */
  readonly wrap?: boolean;
  /** Disables both buttons and says why. */
  readonly disabledReason?: string;
  readonly onPress?: () => void;
  readonly onRemove?: () => void;
}

/** Reads as kubectl writes it. The effect has a shape and a word as well as a colour. */
export function TaintChip({ taint, change, wrap, disabledReason, onPress, onRemove }: Props): ReactNode {
  const { icon, tone } = lookOfEffect(taint.effect);
  const text = formatTaint(taint);
  const name = taint.value ? `${taint.key}=${taint.value}` : taint.key;
  const disabled = Boolean(disabledReason);
  const content = (
    <>
      <Icon name={icon} size={12} />
      <span className={styles.name}>{wrap ? <Breakable text={name} /> : name}</span>
      <span className={styles.effect}>:{taint.effect}</span>
    </>
  );
  return (
    <span
      className={styles.chip}
      data-tone={tone}
      data-change={change}
      data-wrap={wrap || undefined}
      title={disabled ? `${text}\n${disabledReason}` : text}
    >
      {onPress ? (
        <button
          type="button"
          className={styles.main}
          aria-label={`Edit ${text}`}
          disabled={disabled}
          onClick={onPress}
        >
          {content}
        </button>
      ) : (
        <span className={styles.main}>{content}</span>
      )}
      {change && <span className={styles.note}>{change}</span>}
      {onRemove && (
        <button
          type="button"
          className={styles.remove}
          aria-label={`Remove ${text}`}
          disabled={disabled}
          onClick={onRemove}
        >
          <Icon name="close" size={11} />
        </button>
      )}
    </span>
  );
}

export function ChipList({ children }: { readonly children: ReactNode }): ReactNode {
  return <span className={styles.list}>{children}</span>;
}
