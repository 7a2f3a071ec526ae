import type { ReactNode } from 'react';
import styles from './field.module.css';

interface Props {
  readonly isSelected: boolean;
  readonly isDisabled?: boolean;
  readonly onChange: (isSelected: boolean) => void;
  /** Needed when there are no children. */
  readonly 'aria-label'?: string;
  readonly children?: ReactNode;
}

export function Checkbox({
  isSelected,
  isIndeterminate = false,
  isDisabled,
  onChange,
  children,
  ...aria
}: Props & { readonly isIndeterminate?: boolean }): ReactNode {
  return (
    <label className={styles.toggle}>
      <input
        {...aria}
        ref={(input) => {
          if (input) input.indeterminate = isIndeterminate;
        }}
        type="checkbox"
        className={styles.checkbox}
        checked={isSelected}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}

export function Switch({ isSelected, isDisabled, onChange, children, ...aria }: Props): ReactNode {
  return (
    <label className={styles.toggle}>
      <button
        {...aria}
        type="button"
        role="switch"
        className={styles.switch}
        aria-checked={isSelected}
        disabled={isDisabled}
        onClick={() => onChange(!isSelected)}
      />
      {children}
    </label>
  );
}
