import { counted, formatCount } from '../../base/text/phrases.ts';
import type { PluginName } from '../../kubernetes/scheduler/plugin.ts';
import { nodesToFind } from '../../kubernetes/scheduler/sampling.ts';
import { nameKey } from '../../model/object.ts';
import { ofOthers } from '../../wording/names.ts';
import { callout, code, muted, nodes, paragraph, section, strong } from '../document/build.ts';
import type { Block, Span, Text } from '../document/document.ts';
import type { ExplanationReport } from '../schemas/explanation.ts';
import type { Ranking } from '../schemas/placement.ts';

const MOST_ROWS = 10;

/** A column's header, and what a higher score there means. */
const SCORE_WORDS: Readonly<Record<string, readonly [header: string, reason: string]>> = {
  TaintToleration: ['Taints', 'fewer PreferNoSchedule taints'],
  NodeAffinity: ['Node affinity', 'a better match with its preferred node affinity'],
  NodeResourcesFit: ['Free room', 'more free cpu and memory'],
  VolumeBinding: ['Storage', 'more storage left free'],
  PodTopologySpread: ['Spread', 'fewer pods of its kind nearby'],
  InterPodAffinity: ['Pod affinity', 'a better match with pod affinity and anti-affinity'],
  DynamicResources: ['Devices', "an earlier choice among its claims' alternatives"],
  NodeResourcesBalancedAllocation: ['Balance', 'a more even use of cpu and memory'],
  ImageLocality: ['Images', 'more of its images already pulled'],
} satisfies Partial<Record<PluginName, readonly [string, string]>>;

function link(...names: readonly string[]): Span {
  return nodes({ count: names.length, names });
}

function verdictOf(ranking: Ranking, feasible: number): Text {
  const [best] = ranking;
  const tied = ranking.filter(({ score }) => score === best?.score).map(({ node }) => node);
  const next = ranking[tied.length];
  if (!best || !next) {
    const all = ranking.length < feasible ? `At least ${formatCount(tied.length)} of them` : 'They';
    return `${all} score the same, so chance decides.`;
  }
  const lead = (plugin: string): number => (best.plugins[plugin] ?? 0) - (next.plugins[plugin] ?? 0);
  const [plugin = ''] = Object.keys(best.plugins).toSorted((a, b) => lead(b) - lead(a));
  const why = ` by ${counted(best.score - next.score, 'point')}, above all for ${SCORE_WORDS[plugin]?.[1] ?? plugin}.`;
  return tied.length > 1
    ? ['Most likely one of ', link(...tied), ' by chance. ', code(best.node), ' leads ', code(next.node), why]
    : ['Most likely ', code(best.node), '. It leads ', code(next.node), why];
}

/** Only the plugins that tell these nodes apart get a column. */
function scoreTable(ranking: Ranking, total: number): Block[] {
  const rows = ranking.slice(0, MOST_ROWS);
  const telling = Object.entries(SCORE_WORDS).filter(([plugin]) =>
    ranking.some(({ plugins }) => plugins[plugin] !== ranking[0]?.plugins[plugin]),
  );
  if (telling.length === 0) return [];
  const items = rows.map(({ node, score, plugins }) => [
    link(node),
    strong(String(score)),
    ...telling.map(([plugin]) => String(plugins[plugin] ?? 0)),
  ]);
  const columns = [
    { header: 'Node', width: '36%' },
    { header: 'Score' },
    ...telling.map(([, [header]]) => ({ header })),
  ];
  return [{ type: 'table', label: 'Scores', noun: 'node', few: 5, columns, total, items }];
}

export function rankingSection({ ranking, feasibleNodes: { count }, nodeCount }: ExplanationReport): Block[] {
  if (!ranking) return [];
  const sample = nodesToFind(nodeCount);
  const caveat = `The scheduler scores only the first ${formatCount(sample)} nodes that fit, from a changing start, so it takes the best of those.`;
  return section('Where it would go', [
    paragraph(verdictOf(ranking, count)),
    ...scoreTable(ranking, count),
    ...(count > sample ? [paragraph(muted(caveat))] : []),
  ]);
}

export function noPreemptionSection({ preemption }: ExplanationReport): Block[] {
  return preemption?.candidates.length === 0 ? section('Preemption', [paragraph(preemption.detail)]) : [];
}

export function victimsNote({ preemption, candidateCount }: ExplanationReport): Block[] {
  if (preemption?.chosen === undefined) return [];
  const { candidates, detail } = preemption;
  const items = candidates
    .slice(0, MOST_ROWS)
    .map(({ node, victims, hidden, budgetViolations }) => [
      link(node),
      [
        ...victims.map(({ namespace, name }) => nameKey(namespace, name)),
        ...(hidden ? [ofOthers(hidden, 'pod')] : []),
      ].join(', '),
      budgetViolations > 0 ? counted(budgetViolations, 'pod') : muted('none'),
    ]);
  const columns = [
    { header: 'Node', width: '30%' },
    { header: 'Victims' },
    { header: 'Over a budget', width: 120 },
  ];
  const table: Block = {
    type: 'table',
    label: 'Nodes where it could preempt',
    noun: 'node',
    few: 3,
    columns,
    total: candidateCount,
    items,
  };
  return callout('Preemption makes room', { tone: 'warning', icon: 'alert' }, [
    paragraph(detail),
    ...(candidates.length > 1 ? [table] : []),
  ]);
}

export function displacedNote({ displaced }: ExplanationReport): Block[] {
  if (!displaced) return [];
  return callout('It replaces a preempted pod', { tone: 'info', icon: 'history' }, [
    paragraph(displaced.detail),
  ]);
}
