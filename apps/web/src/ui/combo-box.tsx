import type { ReactNode } from 'react';
import { ComboBox as AriaComboBox, Button, Input } from 'react-aria-components';
import styles from './field.module.css';
import { FieldFrame, type FieldProps } from './field.tsx';
import { Icon } from './icon.tsx';
import { keyOfOption, OptionList, type Option } from './option-list.tsx';

const MOST_SUGGESTIONS = 100;

interface Props extends FieldProps {
  readonly options: readonly Omit<Option, 'label'>[];
  readonly value: string;
  readonly placeholder?: string;
  readonly mono?: boolean;
  readonly autoFocus?: boolean;
  readonly isDisabled?: boolean;
  readonly onChange: (text: string) => void;
}

/** Free text, completed from the options that contain it. */
export function ComboBox({
  options,
  value,
  placeholder,
  mono,
  autoFocus,
  isDisabled,
  onChange,
  width,
  ...frame
}: Props): ReactNode {
  const wanted = value.toLowerCase();
  const matches = options.filter((option) => option.value.toLowerCase().includes(wanted));
  return (
    <AriaComboBox
      className={styles.field}
      style={{ width }}
      allowsCustomValue
      autoFocus={autoFocus}
      isDisabled={isDisabled}
      isInvalid={Boolean(frame.error)}
      validationBehavior="aria"
      defaultFilter={() => true}
      inputValue={value}
      onInputChange={onChange}
      value={matches.some((option) => option.value === value) ? keyOfOption(value) : null}
      onChange={(key) => {
        const option = matches.find((candidate) => keyOfOption(candidate.value) === key);
        if (option) onChange(option.value);
      }}
    >
      <FieldFrame {...frame}>
        <div className={styles.combo}>
          <Input className={styles.input} placeholder={placeholder} data-mono={mono || undefined} />
          <Button className={styles.inset}>
            <Icon name="chevron-down" size={12} />
          </Button>
        </div>
      </FieldFrame>
      <OptionList options={matches.slice(0, MOST_SUGGESTIONS)} />
    </AriaComboBox>
  );
}
