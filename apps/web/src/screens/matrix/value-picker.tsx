import { counted, formatCount } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { DialogTrigger, Popover } from 'react-aria-components';
import { useQuestion } from '../../api/use-question.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import overlay from '../../ui/overlay.module.css';
import { PickList, type Pickable } from '../../ui/pick-list.tsx';
import { ErrorCallout } from '../../ui/states.tsx';
import styles from './matrix.module.css';

interface Props {
  readonly label: string;
  /** What the button says of the present choice. */
  readonly chosen: string | undefined;
  readonly of: 'namespace' | 'taint' | 'label';
  /** Stands before each of the cluster's values, in what `onChange` gets. */
  readonly prefix?: string;
  /** Offered before the cluster's values. */
  readonly fixed: readonly { readonly value: string; readonly label: string }[];
  readonly onChange: (value: string) => void;
}

function Values({ label, of, prefix = '', fixed, onChange }: Omit<Props, 'chosen'>): ReactNode {
  const [text, setText] = useState('');
  const { data, error, isPlaceholderData } = useQuestion('POST /sources/:source/matrix/values', { of, text });
  const items: Pickable[] = [
    ...fixed
      .filter((each) => each.label.toLowerCase().startsWith(text.toLowerCase()))
      .map((each) => ({ id: `=${each.value}`, label: each.label, onPick: () => onChange(each.value) })),
    ...(data?.items ?? []).map(({ value, count }) => ({
      id: `:${value}`,
      label: value,
      mono: true,
      detail: counted(count, of === 'namespace' ? 'pod' : 'node'),
      onPick: () => onChange(prefix + value),
    })),
  ];
  const hidden = data ? data.total - data.items.length : 0;
  return (
    <>
      <PickList
        label={label}
        placeholder={`Find a ${of}`}
        text={text}
        onTextChange={setText}
        isStale={!data || isPlaceholderData}
        sections={[{ items }]}
        footer={hidden > 0 && `${formatCount(hidden)} more. Type to narrow them down.`}
      />
      {error && <ErrorCallout error={error} />}
    </>
  );
}

/** A choice among the cluster's own values, of which there can be thousands. */
export function ValuePicker({ chosen, onChange, ...props }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <FilterButton label={props.label} chosen={chosen} />
      <Popover
        className={`${overlay.popover} ${styles.picker}`}
        placement="bottom start"
        offset={6}
        aria-label={props.label}
      >
        <Values
          {...props}
          onChange={(value) => {
            setOpen(false);
            onChange(value);
          }}
        />
      </Popover>
    </DialogTrigger>
  );
}

export function FilterButton({ label, chosen }: Pick<Props, 'label' | 'chosen'>): ReactNode {
  return (
    <Button className={styles.filter} data-chosen={chosen ? true : undefined}>
      <span className="truncate" title={chosen}>
        {chosen ? `${label}: ${chosen}` : label}
      </span>
      <Icon name="chevron-down" size={12} />
    </Button>
  );
}
