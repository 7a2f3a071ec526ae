import { counted, formatCount, formatSeconds, listed } from '../../base/text/phrases.ts';
import { nameKey } from '../../model/object.ts';
import type { Taint } from '../../model/taint.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { ofOthers, sentence } from '../../wording/names.ts';
import { badge, code, muted, named, nodes, paragraph, section, whole } from '../document/build.ts';
import type { Block, Doc, Text } from '../document/document.ts';
import type { TimelineBasis, TimelineDetail, TimelineEntry, WorkloadFate } from '../schemas/timeline.ts';

type Clock = (time: number) => string;

const FEW_ROWS = 12;

const namesOf = (taints: readonly Taint[]): string => listed(taints.map(formatTaint));

/** A manager is a program, so only our own edits name a person. */
export function writerOf({ edit, manager, type, evicted }: TimelineEntry): string | undefined {
  if (type === 'deletions') return evicted > 0 ? 'the taint controller' : 'the scheduler';
  return edit ? `${edit.user}, with taintmap` : manager;
}

/** What was done, as verbs with the taints that each applies to. */
export function changeWords(
  entry: TimelineEntry,
): { readonly verb: string; readonly taints: readonly Taint[] }[] {
  const { type, added, removed, held, cordoned, evicted } = entry;
  if (type === 'written') return [{ verb: 'rewrote the taints, leaving', taints: held }];
  if (type === 'deletions') {
    const verb =
      evicted === 0
        ? 'preempted pods'
        : held.length > 0
          ? 'deleted pods for'
          : 'deleted pods for a taint that is not known';
    return [{ verb, taints: held }];
  }
  return [
    ...(added.length > 0 ? [{ verb: type === 'joined' ? 'joined with' : 'added', taints: added }] : []),
    ...(removed.length > 0 ? [{ verb: type === 'left' ? 'left with' : 'removed', taints: removed }] : []),
    ...(cordoned === undefined
      ? []
      : [
          {
            verb: type === 'changed' ? (cordoned ? 'cordoned' : 'uncordoned') : `${type} cordoned`,
            taints: [],
          },
        ]),
  ];
}

/** `Added maint=true:NoExecute on 3 nodes`. */
export function entryTitle(entry: TimelineEntry): string {
  const { count, names } = entry.nodes;
  const words = changeWords(entry)
    .map(({ verb, taints }) => `${verb} ${namesOf(taints)}`.trim())
    .join(', ');
  const where = count === 1 ? names[0] : counted(count, 'node');
  const joint =
    words.endsWith('cordoned') && entry.type === 'changed'
      ? ' '
      : entry.type === 'changed' && entry.added.length === 0
        ? ' from '
        : ' on ';
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}${count > 0 ? joint + where : ''}`;
}

/** `200 pods deleted, 3 preempted`. */
export function lossOf({ evicted, preempted }: TimelineEntry): string | undefined {
  if (evicted === 0) return preempted > 0 ? `${counted(preempted, 'pod')} preempted` : undefined;
  return `${counted(evicted, 'pod')} deleted${preempted > 0 ? `, ${formatCount(preempted)} preempted` : ''}`;
}

function evidenceOf({ source, type, within, manager }: TimelineEntry, clock: Clock): string | undefined {
  if (within) {
    const last = manager ? ` ${manager} wrote last, and others may have before it.` : '';
    return `Inferred: nothing was watching from ${clock(within.from)} to ${clock(within.to)}, and this is what differed afterward.${last}`;
  }
  if (type === 'written')
    return 'Inferred from managedFields, which tell who last wrote a node’s taints but not which they changed.';
  if (type === 'deletions') return 'No change that is known accounts for these.';
  if (source === 'inferred') return 'Inferred afterward, from what the nodes, pods and events still held.';
  return type === 'changed' && !manager
    ? 'The cluster keeps no writer for an uncordon, or for the removal of a node’s last taint.'
    : undefined;
}

export function fateWords({ state, afterSeconds, ready = 0, wanted = 0, pending = 0 }: WorkloadFate): string {
  switch (state) {
    case 'whole':
      return afterSeconds === undefined ? 'Whole now' : `Whole again within ${formatSeconds(afterSeconds)}`;
    case 'short':
      return `${formatCount(ready)} of ${formatCount(wanted)} ready now${pending > 0 ? `, ${formatCount(pending)} Pending` : ''}`;
    case 'not-replaced':
      return 'No controller, so not replaced';
    case 'gone':
      return 'It no longer exists';
    case 'unknown':
      return 'Not known';
  }
}

function fateText(fate: WorkloadFate): Text {
  if (fate.state === 'not-replaced') return badge(fateWords(fate), { tone: 'danger', icon: 'error' });
  return fate.state === 'short'
    ? badge(fateWords(fate), { tone: 'warning', icon: 'alert' })
    : muted(fateWords(fate));
}

function lossBlocks({ workloads, evicted, preempted }: TimelineDetail, clock: Clock): Block[] {
  const hidden = workloads.reduce((left, { pods }) => left - pods.length, evicted + preempted);
  if (workloads.length === 0)
    return section('Deleted pods', hidden > 0 ? [paragraph(sentence(ofOthers(hidden, 'pod')))] : []);
  const rows = workloads.map(({ namespace, workload, fate, pods }): Text[] => [
    workload ? named(workload) : ['Unknown, in ', code(namespace)],
    formatCount(pods.length),
    fateText(fate),
  ]);
  const pods = workloads
    .flatMap((each) => each.pods)
    .toSorted((a, b) => a.time - b.time)
    .map(({ namespace, name, node, time, cause, by }): Text[] => [
      [
        code(nameKey(namespace, name)),
        ...(cause === 'taint'
          ? []
          : [muted(` preempted${by ? ` for ${nameKey(by.namespace, by.name)}` : ''}`)]),
      ],
      node ? code(node) : muted('Not known'),
      clock(time),
    ]);
  const columns = [
    { header: 'Workload' },
    { header: 'Pods', width: 64 },
    { header: 'Since then', width: '40%' },
  ];
  const podColumns = [
    { header: 'Pod' },
    { header: 'Node', width: '26%' },
    { header: 'Deleted', width: '20%' },
  ];
  return [
    ...section('Workloads that lost pods', [
      {
        type: 'table',
        label: 'Workloads that lost pods',
        noun: 'workload',
        few: FEW_ROWS,
        columns,
        ...whole(rows),
      },
    ]),
    ...section('Deleted pods', [
      {
        type: 'table',
        label: 'Deleted pods',
        noun: 'pod',
        few: FEW_ROWS,
        columns: podColumns,
        items: pods,
        total: pods.length + hidden,
        ...(hidden > 0 && { hidden }),
      },
    ]),
  ];
}

function nodeBlocks({ states, nodes: all }: TimelineDetail): Block[] {
  if (states.length === 0) return all.count > 0 ? [paragraph(nodes(all, 8))] : [];
  const stateText = ({ taints, unschedulable }: TimelineDetail['states'][number]['before']): Text => {
    const parts = [
      ...taints.map((taint) => code(formatTaint(taint))),
      ...(unschedulable ? ['cordoned'] : []),
    ];
    return parts.length === 0
      ? muted('No taints')
      : parts.flatMap((part, at) => (at > 0 ? [', ', part] : [part]));
  };
  const rows = states.map(({ nodes: names, before, after }) => [
    nodes({ count: names.length, names }),
    stateText(before),
    stateText(after),
  ]);
  const columns = [{ header: 'Nodes' }, { header: 'Before' }, { header: 'After' }];
  return [
    { type: 'table', label: 'Nodes before and after', noun: 'group', few: FEW_ROWS, columns, ...whole(rows) },
  ];
}

/** One entry, for the page and for a post-mortem. */
export function entryDoc(detail: TimelineDetail, clock: Clock): Doc {
  const { time, end, edit, manager, pools } = detail;
  const [writer, loss, evidence] = [writerOf(detail), lossOf(detail), evidenceOf(detail, clock)];
  const facts: (readonly [Text, Text] | false)[] = [
    ['When', clock(end) === clock(time) ? clock(time) : `${clock(time)} to ${clock(end)}`],
    [
      'Writer',
      manager && !edit
        ? [code(manager), muted(' (a program: the audit log names the user)')]
        : (writer ?? muted('Not recorded')),
    ],
    Boolean(edit?.reason) && ['Reason', edit?.reason ?? ''],
    pools.length > 0 && [pools.length === 1 ? 'Pool' : 'Pools', listed(pools, 6)],
    loss !== undefined && ['Effect', loss],
  ];
  return {
    title: entryTitle(detail),
    lead: [],
    blocks: [
      { type: 'pairs', label: 'The change', noun: 'fact', ...whole(facts.filter((fact) => fact !== false)) },
      ...(evidence ? [paragraph(muted(evidence))] : []),
      ...section('Nodes', nodeBlocks(detail)),
      ...lossBlocks(detail, clock),
    ],
  };
}

/** What the timeline rests on. */
export function basisNotes({ watchedSince, eventsSince }: TimelineBasis, clock: Clock): string[] {
  return [
    watchedSince === undefined
      ? 'Nothing was recorded, so all but taintmap’s own edits is inferred. The cluster keeps only the last write to each node, and none of a taint that is gone.'
      : `Recorded since ${clock(watchedSince)}. What is earlier is inferred.`,
    ...(eventsSince === undefined ? [] : [`Events reach back to ${clock(eventsSince)}.`]),
  ];
}
