import type { ReactNode } from 'react';
import { TextField as AriaTextField, Input, TextArea, type TextFieldProps } from 'react-aria-components';
import styles from './field.module.css';
import { FieldFrame, type FieldProps } from './field.tsx';

interface Props extends FieldProps, Omit<TextFieldProps, 'children' | 'className'> {
  readonly placeholder?: string;
  readonly mono?: boolean;
  /** Makes it a text area. */
  readonly rows?: number;
}

export function TextField({
  label,
  hideLabel,
  description,
  error,
  width,
  placeholder,
  mono,
  rows,
  ...props
}: Props): ReactNode {
  const control = { className: styles.input, placeholder, spellCheck: false, 'data-mono': mono || undefined };
  return (
    <AriaTextField
      autoComplete="off"
      {...props}
      className={styles.field}
      style={{ width }}
      isInvalid={Boolean(error)}
      validationBehavior="aria"
    >
      <FieldFrame {...{ label, hideLabel, description, error }}>
        {rows ? <TextArea {...control} rows={rows} /> : <Input {...control} />}
      </FieldFrame>
    </AriaTextField>
  );
}
