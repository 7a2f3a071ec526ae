import { formatCount } from '../../base/text/phrases.ts';
import { muted, named, section } from '../document/build.ts';
import type { Block, Text } from '../document/document.ts';
import type { Impact } from '../schemas/impact.ts';
import { afterWhen, fateBadges, SIMULATION, type EvictedWorkload } from './outcomes.ts';

const COLUMNS = ['When', 'Workload', 'Pods', 'Replacements', 'Names'].map((header) => ({ header }));
const NAMES_SHOWN = 2;

function evictionRow({ workload, replicas, timeline, pods, fates }: EvictedWorkload): Text[] {
  const names = pods.items.slice(0, NAMES_SHOWN).map(({ name }) => name);
  return [
    timeline.map(({ afterSeconds }) => afterWhen(afterSeconds)).join(', '),
    named(workload),
    `${formatCount(pods.total)} of ${formatCount(replicas)}`,
    fateBadges(fates),
    muted(names.join(', ') + (pods.total > names.length ? ', ...' : '')),
  ];
}

export function deletionSection({ evictions }: Pick<Impact, 'evictions'>): Block[] {
  if (evictions.pods === 0) return [];
  const title = 'Pods to be deleted';
  const { total, items } = evictions.workloads;
  const table: Block = {
    type: 'table',
    label: title,
    noun: 'workload',
    columns: COLUMNS,
    total,
    items: items.map(evictionRow),
  };
  return section(title, [{ type: 'picture', picture: { of: 'deletions', evictions }, blocks: [table] }], {
    description: SIMULATION,
  });
}
