import type { ReactNode } from 'react';
import styles from './callout.module.css';
import type { IconName } from './icon-paths.ts';
import { Icon } from './icon.tsx';
import type { Tone } from './tone.ts';

const ICONS: Readonly<Record<Tone, IconName>> = {
  neutral: 'info',
  accent: 'info',
  info: 'info',
  timed: 'clock',
  success: 'check-circle',
  warning: 'alert',
  danger: 'error',
};

interface Props {
  readonly tone?: Tone;
  readonly icon?: IconName;
  readonly title?: ReactNode;
  readonly actions?: ReactNode;
  /** Set it when the callout appears as news, to have it read out. */
  readonly role?: 'alert' | 'status';
  /** Runs from edge to edge, as under the header. */
  readonly banner?: boolean;
  readonly children?: ReactNode;
}

export function Callout({
  tone = 'info',
  icon = ICONS[tone],
  title,
  actions,
  role,
  banner,
  children,
}: Props): ReactNode {
  return (
    <div className={styles.callout} data-tone={tone} data-banner={banner || undefined} role={role}>
      <Icon name={icon} />
      <div className={styles.text}>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
