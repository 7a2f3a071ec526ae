import { useEffect, useEffectEvent, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { IconName } from './icon-paths.ts';
import { Icon } from './icon.tsx';
import styles from './pick-list.module.css';

export interface Pickable {
  readonly id: string;
  readonly label: string;
  readonly icon?: IconName;
  readonly mono?: boolean;
  readonly detail?: string;
  readonly onPick: () => void;
}

export interface PickSection {
  readonly title?: string;
  readonly items: readonly Pickable[];
}

interface Props {
  readonly label: string;
  readonly placeholder: string;
  readonly text: string;
  readonly onTextChange: (text: string) => void;
  /** The items do not yet answer the text. Enter then waits for those that do. */
  readonly isStale: boolean;
  readonly sections: readonly PickSection[];
  readonly footer?: ReactNode;
}

/** A text field over the items that a server finds for it. The focus stays in the field. */
export function PickList({
  label,
  placeholder,
  text,
  onTextChange,
  isStale,
  sections,
  footer,
}: Props): ReactNode {
  const listId = useId();
  const [activeId, setActiveId] = useState<string>();
  const [isWaiting, setWaiting] = useState(false);
  const items = sections.flatMap((section) => section.items);
  const active = items.find(({ id }) => id === activeId) ?? items[0];
  const elementId = (item: Pickable): string => `${listId}-${items.indexOf(item)}`;

  const pick = useEffectEvent(() => {
    setWaiting(false);
    active?.onPick();
  });
  useEffect(() => {
    if (isWaiting && !isStale) pick();
  }, [isWaiting, isStale]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || !['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') return setWaiting(true);
    const next =
      active && items.at((items.indexOf(active) + (event.key === 'ArrowUp' ? -1 : 1)) % items.length);
    if (!next) return;
    setActiveId(next.id);
    document.getElementById(elementId(next))?.scrollIntoView({ block: 'nearest' });
  };

  return (
    <div className={styles.pickList}>
      <div className={styles.field}>
        <Icon name="search" />
        <input
          autoFocus
          role="combobox"
          aria-label={label}
          aria-expanded={items.length > 0}
          aria-controls={listId}
          aria-autocomplete="list"
          aria-activedescendant={active && elementId(active)}
          placeholder={placeholder}
          spellCheck={false}
          autoComplete="off"
          value={text}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setActiveId(undefined);
            setWaiting(false);
            onTextChange(target.value);
          }}
        />
      </div>
      <div
        id={listId}
        className={styles.list}
        role="listbox"
        aria-label={label}
        aria-busy={isStale}
        hidden={items.length === 0}
      >
        {sections
          .filter((section) => section.items.length > 0)
          .map(({ title = '', items: members }) => (
            <div key={title} role="group" aria-label={title || undefined}>
              {title && (
                <div className={styles.title} aria-hidden>
                  {title}
                </div>
              )}
              {members.map((item) => (
                <div
                  key={item.id}
                  id={elementId(item)}
                  className={styles.item}
                  role="option"
                  aria-selected={item === active}
                  onPointerMove={() => setActiveId(item.id)}
                  onClick={item.onPick}
                >
                  {item.icon && <Icon name={item.icon} />}
                  <span className={item.mono ? 'mono truncate' : 'truncate'} title={item.label}>
                    {item.label}
                  </span>
                  {item.detail && <span className={`truncate ${styles.detail}`}>{item.detail}</span>}
                </div>
              ))}
            </div>
          ))}
      </div>
      <div className={styles.footer} role="status">
        {items.length === 0 && !isStale ? 'Nothing matches.' : footer}
      </div>
    </div>
  );
}
