import type { FirstOf } from '../../base/grouping.ts';
import { bullets, callout, muted, paragraph, section, strong } from '../document/build.ts';
import type { Block, Card } from '../document/document.ts';
import type { PlanWarning } from '../schemas/impact.ts';

const TITLES: Readonly<Record<PlanWarning['code'], string>> = {
  'force-detach': 'Volumes are detached by force',
  'guard-removed': 'A protective taint is removed',
  'budget-bypassed': 'A disruption budget is bypassed',
  'not-recreated': 'Pods will not be made again',
  'spread-domain-lost': 'Topology spread may hold replacements back',
  'local-data': 'Local data is lost',
  'do-not-disrupt': 'Pods that ask not to be disrupted are deleted',
  'eviction-loop': 'Pods will be deleted again and again',
  'daemonset-gap': 'A DaemonSet loses nodes',
  'will-be-reverted': 'A controller will undo this',
  'not-in-pool': 'The pool’s next node will differ',
};

const GRAVE = new Set<PlanWarning['code']>(['force-detach', 'guard-removed', 'eviction-loop']);

function warningCard({ code, message, more = [] }: PlanWarning): Card {
  const messages = [message, ...more].map((text) => paragraph(muted(text)));
  const rest = messages.splice(1);
  return {
    title: [strong(TITLES[code]), ' ', muted(`(${code})`)],
    look: GRAVE.has(code) ? { tone: 'danger', icon: 'error' } : { tone: 'warning', icon: 'alert' },
    blocks:
      rest.length > 0
        ? [...messages, { type: 'fold', summary: `${rest.length} more like it`, blocks: rest }]
        : messages,
  };
}

export function warningSection({ total, items }: FirstOf<PlanWarning>): Block[] {
  if (total === 0) return [];
  return section('Warnings', [
    { type: 'cards', label: 'Warnings', noun: 'warning', total, items: items.map(warningCard) },
  ]);
}

export function notes(title: string, lines: readonly string[]): Block[] {
  return callout(title, { tone: 'neutral' }, bullets(title, lines));
}
