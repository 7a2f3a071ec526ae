import { groupsOf, type FirstOf } from '../../base/grouping.ts';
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
const SHOWN = 3;

function warningCard(same: readonly [PlanWarning, ...PlanWarning[]]): Card {
  const [{ code }] = same;
  const messages = same.map(({ message }) => paragraph(muted(message)));
  const rest = messages.splice(SHOWN);
  return {
    title: [strong(TITLES[code]), ' ', muted(`(${code})`)],
    look: GRAVE.has(code) ? { tone: 'danger', icon: 'error' } : { tone: 'warning', icon: 'alert' },
    blocks:
      rest.length > 0
        ? [...messages, { type: 'fold', summary: `${rest.length} more`, blocks: rest }]
        : messages,
  };
}

/** One entry for each code, gravest first. */
export function warningSection(warnings: FirstOf<PlanWarning>): Block[] {
  if (warnings.total === 0) return [];
  const cards = groupsOf(warnings.items, ({ code }) => code).map(warningCard);
  const total = cards.length + warnings.total - warnings.items.length;
  return section('Warnings', [{ type: 'cards', label: 'Warnings', noun: 'warning', total, items: cards }]);
}

export function notes(title: string, lines: readonly string[]): Block[] {
  return callout(title, { tone: 'neutral' }, bullets(title, lines));
}
