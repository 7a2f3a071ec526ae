import type { ReactNode } from 'react';
import { Select as AriaSelect, Button, SelectValue } from 'react-aria-components';
import styles from './field.module.css';
import { FieldFrame, type FieldProps } from './field.tsx';
import { Icon } from './icon.tsx';
import { keyOfOption, OptionList, type Option } from './option-list.tsx';

interface Props<T extends string> extends FieldProps {
  readonly options: readonly Option<T>[];
  readonly value: T | undefined;
  readonly placeholder?: string;
  readonly isDisabled?: boolean;
  readonly onChange: (value: T) => void;
}

export function Select<T extends string>({
  options,
  value,
  placeholder = 'Choose',
  isDisabled,
  onChange,
  width,
  ...frame
}: Props<T>): ReactNode {
  const chosen = options.find((option) => option.value === value);
  return (
    <AriaSelect
      className={styles.field}
      style={{ width }}
      isDisabled={isDisabled}
      isInvalid={Boolean(frame.error)}
      validationBehavior="aria"
      value={chosen ? keyOfOption(chosen.value) : null}
      onChange={(key) => {
        const option = options.find((candidate) => keyOfOption(candidate.value) === key);
        if (option) onChange(option.value);
      }}
    >
      <FieldFrame {...frame}>
        <Button className={styles.select}>
          <SelectValue className="truncate">{chosen?.label ?? (value || placeholder)}</SelectValue>
          <Icon name="chevron-down" size={12} />
        </Button>
      </FieldFrame>
      <OptionList options={options} />
    </AriaSelect>
  );
}
