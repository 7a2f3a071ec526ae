import type { Lasting } from '@taintmap/api';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { Icon } from '../../ui/icon.tsx';
import { Tooltip } from '../../ui/tooltip.tsx';
import styles from './taints.module.css';
import { lookOfLasting } from './wording.ts';

interface Props {
  readonly lasting: Lasting;
  readonly action: 'add' | 'remove';
}

/** Whether a change lasts, in a few words. The reason shows on hover and on focus. */
export function LastingMark({ lasting, action }: Props): ReactNode {
  const { icon, tone, label } = lookOfLasting(lasting, action);
  const reason = `${action === 'add' ? 'Once added' : 'If removed'}: ${lasting.detail}`;
  return (
    <Tooltip content={reason}>
      <Button className={styles.mark} data-tone={tone} aria-label={`${label}. ${reason}`}>
        <Icon name={icon} size={11} />
        {label}
      </Button>
    </Tooltip>
  );
}
