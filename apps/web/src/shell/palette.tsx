import { counted, formatCount } from '@taintmap/core';
import type { SearchResults } from '@taintmap/core/schemas';
import { useState, type ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { useQuestion } from '../api/use-question.ts';
import { useSources } from '../api/use-sources.ts';
import { useOfferedGuides } from '../plan/guides/guide-names.ts';
import { usePlanActions } from '../plan/use-plan-actions.ts';
import { SCREENS, useOpenScreen, useSource, type SearchParams } from '../state/location.ts';
import { lastMatrix, picks } from '../state/matrix-memory.ts';
import dialog from '../ui/dialog.module.css';
import { PickList, type Pickable, type PickSection } from '../ui/pick-list.tsx';
import { ErrorCallout } from '../ui/states.tsx';
import { chooseTheme, theme } from '../ui/theme.ts';
import { SCREEN_NAMES } from './screen-names.ts';
import styles from './shell.module.css';

type Item = Omit<Pickable, 'id'>;
type Section = Omit<PickSection, 'items'> & { readonly items: readonly Item[] };

interface Props {
  readonly onClose: () => void;
  readonly onHelp: () => void;
}

function titled(title: string, { total, items }: SearchResults[keyof SearchResults]): string {
  return total > items.length ? `${title}: ${items.length} of ${formatCount(total)}` : title;
}

function foundSections(
  { workloads, pods, nodes, pools, taints }: SearchResults,
  open: ReturnType<typeof useOpenScreen>,
  kept: SearchParams,
): Section[] {
  // The matrix keeps its filters and what is open. Only the selection changes.
  const select = (selection: SearchParams): void => {
    picks.set(picks.get() + 1);
    open('matrix', { ...kept, row: '', col: '', also: '', zoom: '', ...selection });
  };
  const isByPool = !kept.group || kept.group === 'pool';
  return [
    {
      title: titled('Workloads', workloads),
      items: workloads.items.map(({ kind, namespace, name, pods: count }) => ({
        icon: 'workload',
        mono: true,
        label: `${namespace}/${name}`,
        detail: `${kind}, ${counted(count, 'pod')}`,
        onPick: () => select({ row: `${kind}/${namespace}/${name}` }),
      })),
    },
    {
      title: titled('Pools', pools),
      items: pools.items.map(({ id, name, nodes: count }) => ({
        icon: 'grid',
        mono: true,
        label: name,
        detail: `${id.split('/')[0]}, ${counted(count, 'node')}`,
        onPick: () =>
          count === 0
            ? open('taints', { view: 'pools', pool: id })
            : select({ col: `pool/${id}`, expand: '', ...(!isByPool && { group: '', cols: '' }) }),
      })),
    },
    {
      title: titled('Nodes', nodes),
      items: nodes.items.map(({ name, taints: count }) => ({
        icon: 'node',
        mono: true,
        label: name,
        detail: counted(count, 'taint'),
        onPick: () => select({ col: `node/${name}` }),
      })),
    },
    {
      title: titled('Taints', taints),
      items: taints.items.map(({ taint, nodes: count }) => ({
        icon: 'tag',
        mono: true,
        label: taint,
        detail: counted(count, 'node'),
        onPick: () => open('taints', { taint }),
      })),
    },
    {
      title: titled('Pods', pods),
      items: pods.items.map(({ kind, namespace, name, node, pending }) => ({
        icon: 'pod',
        mono: true,
        label: `${namespace}/${name}`,
        detail: pending ? 'Pending' : `on ${node}`,
        onPick: () =>
          pending
            ? open('pending', { kind, namespace, name })
            : select({ row: `${kind}/${namespace}/${name}`, col: `node/${node}` }),
      })),
    },
  ];
}

function useCommands(onHelp: () => void): Item[] {
  const [open, current, { data }] = [useOpenScreen(), useSource(), useSources()];
  const { openEditor, openGuide, openDrawer, disabledReason } = usePlanActions();
  const other = theme.get() === 'dark' ? 'light' : 'dark';
  const edits: Item[] = [
    { icon: 'edit', label: 'Edit taints', onPick: () => openEditor() },
    { icon: 'edit', label: 'Review the plan', onPick: openDrawer },
    ...useOfferedGuides().map(({ guide, title, icon }) => ({
      icon,
      label: title,
      onPick: () => openGuide({ guide }),
    })),
  ];
  return [
    ...SCREENS.map((screen): Item => ({
      icon: 'arrow-right',
      label: `Go to ${SCREEN_NAMES[screen]}`,
      onPick: () => open(screen),
    })),
    ...(disabledReason ? [] : edits),
    {
      icon: other === 'dark' ? 'moon' : 'sun',
      label: `Use the ${other} theme`,
      onPick: () => chooseTheme(other),
    },
    { icon: 'help', label: 'Help and keyboard shortcuts', onPick: onHelp },
    ...(data?.sources ?? [])
      .filter(({ id }) => id !== current)
      .map(({ id, name }): Item => ({
        icon: 'refresh',
        label: `Switch to ${name}`,
        onPick: () => open('matrix', {}, id),
      })),
  ];
}

/** Finds any workload, pool, node, taint or pod of the cluster on screen, and runs the page's commands. */
export function Palette({ onClose, onHelp }: Props): ReactNode {
  const [text, setText] = useState('');
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const enabled = words.length > 0;
  const { data, error, isPlaceholderData } = useQuestion(
    'POST /sources/:source/search',
    { text },
    { enabled },
  );
  const [open, source] = [useOpenScreen(), useSource()];
  const commands = useCommands(onHelp).filter(({ label }) =>
    words.every((word) => label.toLowerCase().includes(word)),
  );
  const sections = [
    ...(enabled && data ? foundSections(data, open, lastMatrix.get().get(source) ?? {}) : []),
    { title: 'Commands', items: commands },
  ];
  const pickable = (item: Item): Pickable => ({
    ...item,
    id: `${item.icon} ${item.label} ${item.icon === 'workload' || item.icon === 'grid' ? item.detail?.split(',')[0] : ''}`,
    onPick: () => {
      onClose();
      item.onPick();
    },
  });
  return (
    <ModalOverlay className={dialog.scrim} isOpen isDismissable onOpenChange={onClose}>
      <Modal className={`${dialog.modal} ${styles.palette}`}>
        <Dialog className={dialog.dialog} aria-label="Command palette">
          <PickList
            label="Search"
            placeholder="Find a workload, pool, node, taint or pod, or run a command"
            text={text}
            onTextChange={setText}
            isStale={enabled && !error && (!data || isPlaceholderData)}
            sections={sections.map(({ title, items }) => ({ title, items: items.map(pickable) }))}
          />
          {error && <ErrorCallout error={error} />}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
