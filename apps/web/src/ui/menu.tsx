import type { ReactNode } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuTrigger,
  Popover,
  Separator,
  type PopoverProps,
} from 'react-aria-components';
import type { IconName } from './icon-paths.ts';
import { Icon } from './icon.tsx';
import styles from './overlay.module.css';

interface MenuProps {
  /** A button, which also names the menu. */
  readonly trigger: ReactNode;
  /** Makes the items a choice of one: the `id` of the chosen item. */
  readonly selected?: string;
  readonly placement?: PopoverProps['placement'];
  readonly onOpenChange?: (isOpen: boolean) => void;
  readonly children: ReactNode;
}

export function Menu({
  trigger,
  selected,
  placement = 'bottom start',
  onOpenChange,
  children,
}: MenuProps): ReactNode {
  const selection =
    selected === undefined ? {} : ({ selectionMode: 'single', selectedKeys: [selected] } as const);
  return (
    <MenuTrigger onOpenChange={onOpenChange}>
      {trigger}
      <Popover className={styles.popover} placement={placement} offset={6}>
        <AriaMenu className={styles.list} {...selection}>
          {children}
        </AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

interface MenuItemProps {
  readonly id?: string;
  readonly icon?: IconName;
  /** Stands where the icon would. */
  readonly mark?: ReactNode;
  readonly detail?: string;
  readonly disabledReason?: string;
  readonly onAction: () => void;
  readonly children: string;
}

export function MenuItem({
  id,
  icon,
  mark,
  detail,
  disabledReason,
  onAction,
  children,
}: MenuItemProps): ReactNode {
  const note = disabledReason ?? detail;
  return (
    <AriaMenuItem
      id={id}
      className={styles.item}
      textValue={children}
      isDisabled={Boolean(disabledReason)}
      onAction={onAction}
    >
      {({ isSelected }) => (
        <>
          {icon ? <Icon name={icon} /> : mark}
          <span className={styles.itemText}>
            {children}
            {note && <span className={styles.itemDetail}>{note}</span>}
          </span>
          {isSelected && <Icon name="check" />}
        </>
      )}
    </AriaMenuItem>
  );
}

export function MenuSeparator(): ReactNode {
  return <Separator className={styles.separator} />;
}
