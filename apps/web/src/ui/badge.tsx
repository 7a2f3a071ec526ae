import type { ReactNode } from 'react';
import styles from './badge.module.css';
import type { IconName } from './icon-paths.ts';
import { Icon } from './icon.tsx';
import type { Tone } from './tone.ts';

interface Props {
  readonly tone?: Tone;
  readonly icon?: IconName;
  readonly title?: string;
  readonly children: ReactNode;
}

export function Badge({ tone = 'neutral', icon, title, children }: Props): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone} title={title}>
      {icon && <Icon name={icon} size={12} />}
      <span className="truncate">{children}</span>
    </span>
  );
}
