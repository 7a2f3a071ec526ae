import type { Durability } from '@taintmap/api';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { Icon } from '../../ui/icon.tsx';
import { Tooltip } from '../../ui/tooltip.tsx';
import styles from './taints.module.css';
import { lookOfDurability } from './wording.ts';

interface Props {
  readonly durability: Durability;
  readonly action: 'add' | 'remove';
}

/** Whether a change lasts, in a few words. The reason shows on hover and on focus. */
export function DurabilityMark({ durability, action }: Props): ReactNode {
  const { icon, tone, label } = lookOfDurability(durability, action);
  const reason = `${action === 'add' ? 'Once added' : 'If removed'}: ${durability.detail}`;
  return (
    <Tooltip content={reason}>
      <Button className={styles.mark} data-tone={tone} aria-label={`${label}. ${reason}`}>
        <Icon name={icon} size={11} />
        {label}
      </Button>
    </Tooltip>
  );
}
