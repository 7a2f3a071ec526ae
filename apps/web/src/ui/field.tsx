import type { ReactNode } from 'react';
import { FieldError, Label, Text } from 'react-aria-components';
import styles from './field.module.css';

export interface FieldProps {
  readonly label: string;
  /** Keeps the label for screen readers only, as in a toolbar. */
  readonly hideLabel?: boolean;
  readonly description?: ReactNode;
  readonly error?: string;
  readonly width?: number | string;
}

/** What stands around a control inside a React Aria field. */
export function FieldFrame({
  label,
  hideLabel,
  description,
  error,
  children,
}: FieldProps & { readonly children: ReactNode }): ReactNode {
  return (
    <>
      <Label className={hideLabel ? 'visually-hidden' : styles.label}>{label}</Label>
      {children}
      {description && !error && (
        <Text slot="description" className={styles.description}>
          {description}
        </Text>
      )}
      <FieldError className={styles.error}>{error}</FieldError>
    </>
  );
}
