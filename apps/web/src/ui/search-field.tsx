import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { SearchField as AriaSearchField, Button, Input } from 'react-aria-components';
import styles from './field.module.css';
import type { IconName } from './icon-paths.ts';
import { Icon } from './icon.tsx';

const PAUSE_MS = 150;

interface Props {
  readonly label: string;
  readonly placeholder?: string;
  readonly icon?: IconName;
  readonly width?: number | string;
  readonly isInvalid?: boolean;
  readonly value: string;
  /** Called when typing pauses, so it can go straight to the URL. */
  readonly onChange: (value: string) => void;
}

/** The `/` key goes to the first of these on a screen. */
export function SearchField({
  label,
  placeholder = label,
  icon = 'search',
  width = 240,
  isInvalid,
  value,
  onChange,
}: Props): ReactNode {
  const [text, setText] = useState(value);
  const [known, setKnown] = useState({ value, sent: value });
  if (value !== known.value) {
    // Our own change coming back must not undo what has been typed since.
    if (value !== known.sent) setText(value);
    setKnown({ value, sent: value });
  }
  const send = useEffectEvent(() => {
    if (text === known.sent) return;
    setKnown({ value, sent: text });
    onChange(text);
  });
  useEffect(() => {
    const timer = setTimeout(send, text ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <AriaSearchField
      className={styles.search}
      style={{ width, maxWidth: '100%' }}
      aria-label={label}
      isInvalid={isInvalid}
      validationBehavior="aria"
      value={text}
      onChange={setText}
    >
      <Icon name={icon} />
      <Input className={styles.input} placeholder={placeholder} spellCheck={false} autoComplete="off" />
      {text && (
        <Button className={styles.inset}>
          <Icon name="close" size={12} />
        </Button>
      )}
    </AriaSearchField>
  );
}
