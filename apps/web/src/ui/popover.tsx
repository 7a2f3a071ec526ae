import type { ReactNode } from 'react';
import { Popover as AriaPopover, DialogTrigger, type PopoverProps } from 'react-aria-components';
import styles from './overlay.module.css';

interface Props {
  readonly trigger: ReactNode;
  readonly label: string;
  readonly placement?: PopoverProps['placement'];
  readonly children: ReactNode;
}

export function Popover({ trigger, label, placement = 'bottom start', children }: Props): ReactNode {
  return (
    <DialogTrigger>
      {trigger}
      <AriaPopover className={styles.popover} placement={placement} offset={6} aria-label={label}>
        <div className={styles.content}>{children}</div>
      </AriaPopover>
    </DialogTrigger>
  );
}
