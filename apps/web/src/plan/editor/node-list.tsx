import { counted } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { useQuestion } from '../../api/use-question.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Row, Spacer, Stack } from '../../ui/layout.tsx';
import { TextField } from '../../ui/text-field.tsx';
import styles from './editor.module.css';

interface Props {
  readonly names: readonly string[];
  readonly autoFocus: boolean;
  readonly onChange: (names: readonly string[]) => void;
}

/** Chooses nodes by hand. The list is one tab stop: arrows move, Space chooses. */
export function NodeList({ names, autoFocus, onChange }: Props): ReactNode {
  const [text, setText] = useState('');
  const { data, isPlaceholderData } = useQuestion('POST /sources/:source/plan/nodes', { text });
  const shown = data?.items ?? [];
  const chooseShown = (): void => onChange([...new Set([...names, ...shown.map(({ name }) => name)])]);
  return (
    <Stack gap={2}>
      <TextField
        label="Find nodes"
        hideLabel
        mono
        placeholder="Find nodes by name"
        autoFocus={autoFocus}
        value={text}
        onChange={setText}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || text === '') return event.continuePropagation();
          event.preventDefault();
          const name =
            !isPlaceholderData && shown.length === 1
              ? shown[0]?.name
              : shown.find((node) => node.name === text.trim())?.name;
          if (name === undefined) return;
          onChange([...new Set([...names, name])]);
          setText('');
        }}
      />
      <ListBox
        className={styles.nodes}
        aria-label="Nodes to choose from"
        selectionMode="multiple"
        escapeKeyBehavior="none"
        selectedKeys={names}
        onSelectionChange={(keys) => (keys === 'all' ? chooseShown() : onChange([...keys].map(String)))}
        renderEmptyState={() => (
          <p className={styles.note}>{data ? 'No node has such a name.' : 'Loading…'}</p>
        )}
      >
        {shown.map(({ name, pool, taints, pods }) => (
          <ListBoxItem key={name} id={name} textValue={name} className={styles.node}>
            <span className={styles.tick}>
              <Icon name="check" size={11} />
            </span>
            <span className="mono truncate">{name}</span>
            <span className={styles.facts}>
              {[pool, taints > 0 && counted(taints, 'taint'), counted(pods, 'pod')]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </ListBoxItem>
        ))}
      </ListBox>
      <Row>
        {data && data.total > shown.length && (
          <span className="muted">
            The first {shown.length} of {counted(data.total, 'node')}. Type to narrow.
          </span>
        )}
        <Spacer />
        <Button size="small" variant="ghost" isDisabled={shown.length === 0} onPress={chooseShown}>
          Choose these {shown.length}
        </Button>
        <Button size="small" variant="ghost" isDisabled={names.length === 0} onPress={() => onChange([])}>
          Choose none
        </Button>
      </Row>
    </Stack>
  );
}
