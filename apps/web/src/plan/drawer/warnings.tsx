import type { PlanWarning } from '@taintmap/api';
import type { ReactNode } from 'react';
import { Callout } from '../../ui/callout.tsx';
import { Icon } from '../../ui/icon.tsx';
import styles from './drawer.module.css';
import { WARNING_TITLES } from './impact-wording.ts';
import { Fold } from './parts.tsx';

const GRAVE = new Set<PlanWarning['code']>(['force-detach', 'guard-removed', 'eviction-loop']);
const SHOWN = 3;

function Messages({ warnings }: { readonly warnings: readonly PlanWarning[] }): ReactNode {
  return (
    <div className={styles.messages}>
      {warnings.map(({ message }) => (
        <p key={message} className="muted">
          {message}
        </p>
      ))}
    </div>
  );
}

/** One entry for each code, in the server's order. */
export function Warnings({ warnings }: { readonly warnings: readonly PlanWarning[] }): ReactNode {
  return (
    <ul className={styles.list} aria-label="Warnings">
      {[...new Set(warnings.map(({ code }) => code))].map((code) => {
        const same = warnings.filter((warning) => warning.code === code);
        return (
          <li key={code}>
            <span className={styles.mark} data-tone={GRAVE.has(code) ? 'danger' : 'warning'}>
              <Icon name={GRAVE.has(code) ? 'error' : 'alert'} />
            </span>
            <div>
              <strong>{WARNING_TITLES[code]}</strong> <span className={styles.kind}>{code}</span>
              <Messages warnings={same.slice(0, SHOWN)} />
              {same.length > SHOWN && (
                <Fold summary={`${same.length - SHOWN} more`}>
                  <Messages warnings={same.slice(SHOWN)} />
                </Fold>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function Notes({
  title,
  notes,
}: {
  readonly title: string;
  readonly notes: readonly string[];
}): ReactNode {
  return (
    notes.length > 0 && (
      <Callout tone="neutral" title={title}>
        <ul>
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      </Callout>
    )
  );
}
