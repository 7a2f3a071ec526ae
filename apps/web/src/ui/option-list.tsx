import type { ReactNode } from 'react';
import { ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { Icon } from './icon.tsx';
import styles from './overlay.module.css';

export interface Option<T extends string = string> {
  readonly value: T;
  /** The value itself, unless given. */
  readonly label?: string;
  readonly detail?: string;
}

/** React Aria takes an empty key for no selection, and an empty value often means "all". */
export function keyOfOption(value: string): string {
  return `=${value}`;
}

/** The list that a select or a combo box opens. */
export function OptionList({ options }: { readonly options: readonly Option[] }): ReactNode {
  return (
    <Popover className={styles.popover} placement="bottom start" offset={4}>
      <ListBox className={styles.list}>
        {options.map(({ value, label = value, detail }) => (
          <ListBoxItem key={value} id={keyOfOption(value)} className={styles.item} textValue={label}>
            {({ isSelected }) => (
              <>
                <span className={styles.itemText}>
                  {label}
                  {detail && <span className={styles.itemDetail}>{detail}</span>}
                </span>
                {isSelected && <Icon name="check" />}
              </>
            )}
          </ListBoxItem>
        ))}
      </ListBox>
    </Popover>
  );
}
