import { requiredNodeTerms } from '../../../cluster/projection/project-pod.ts';
import type { Node, Pod } from '../../../model/records.ts';
import type { NodeSelectorTerm } from '../../../model/selector.ts';
import { satisfies } from '../../../model/selectors/label-selector.ts';
import { isUsableTerm, matchesTerm, satisfiesField } from '../../../model/selectors/node-selector.ts';
import type { Blocker } from '../blocker.ts';
import { shareScorer, unlessEmpty, type Filter, type Plugin, type Score } from '../plugin.ts';

/** The nodes that the terms name, if every term names some: common within a term, united across terms. */
function namedNodes(terms: readonly NodeSelectorTerm[]): Set<string> | undefined {
  const names = new Set<string>();
  for (const { matchFields = [] } of terms) {
    const lists = matchFields.filter(({ key, operator }) => key === 'metadata.name' && operator === 'In');
    if (!lists[0]) return undefined;
    for (const name of lists[0].values ?? [])
      if (lists.every(({ values }) => values?.includes(name))) names.add(name);
  }
  return terms.length > 0 ? names : undefined;
}

function nearestTerm(terms: readonly NodeSelectorTerm[], node: Node): Blocker {
  const misses = terms.flatMap((term, index) => {
    const unmet = [
      ...(term.matchExpressions ?? []).filter((each) => !satisfies(each, node.labels[each.key])),
      ...(term.matchFields ?? []).filter((each) => !satisfiesField(each, node)),
    ];
    return isUsableTerm(term) ? [{ term: index, unmet }] : [];
  });
  const [nearest = { term: 0, unmet: [] }] = misses.toSorted((a, b) => a.unmet.length - b.unmet.length);
  return { type: 'node-affinity', ...nearest };
}

function readOfNodes(pod: Pod): { labelKeys: string[]; names: string[] } {
  const terms = requiredNodeTerms(pod) ?? [];
  return {
    labelKeys: [
      ...Object.keys(pod.spec.fields.nodeSelector ?? {}),
      ...terms.flatMap(({ matchExpressions = [] }) => matchExpressions.map(({ key }) => key)),
    ],
    names: terms.flatMap(({ matchFields = [] }) => matchFields.flatMap(({ values = [] }) => values)),
  };
}

/** As many as the bits of a number can tell apart. */
const MOST_CHECKS = 52;

const filter: Filter = {
  reads: { pod: ['nodeSelection', 'pinnedTo'], nodeOnly: readOfNodes },
  prepare(pod) {
    const selector = Object.entries(pod.spec.fields.nodeSelector ?? {});
    const terms = requiredNodeTerms(pod);
    if (selector.length === 0 && !terms) return {};

    const blockersOn = (node: Node): readonly Blocker[] => [
      ...selector.flatMap(([key, wanted]): Blocker[] =>
        node.labels[key] === wanted ? [] : [{ type: 'node-selector', key, wanted }],
      ),
      ...(!terms || terms.some((term) => matchesTerm(term, node)) ? [] : [nearestTerm(terms, node)]),
    ];

    // Nodes that pass and fail the same checks have the same blockers.
    const expressions = terms?.flatMap((term) => term.matchExpressions ?? []) ?? [];
    const fields = terms?.flatMap((term) => term.matchFields ?? []) ?? [];
    const byOutcome = new Map<number, readonly Blocker[]>();
    const sharedBlockersOn = (node: Node): readonly Blocker[] => {
      let outcome = 0;
      for (const pair of selector) outcome = outcome * 2 + Number(node.labels[pair[0]] === pair[1]);
      for (const each of expressions) outcome = outcome * 2 + Number(satisfies(each, node.labels[each.key]));
      for (const each of fields) outcome = outcome * 2 + Number(satisfiesField(each, node));
      let blockers = byOutcome.get(outcome);
      if (!blockers) byOutcome.set(outcome, (blockers = blockersOn(node)));
      return blockers;
    };
    const find =
      selector.length + expressions.length + fields.length > MOST_CHECKS ? blockersOn : sharedBlockersOn;

    const onlyNodes = terms && namedNodes(terms);
    return {
      test: ({ node }) => unlessEmpty(find(node)),
      onlyNodes,
      rejection:
        onlyNodes?.size === 0
          ? { type: 'names-conflict', message: 'pod affinity terms conflict' }
          : undefined,
    };
  },
};

const score: Score = {
  reads: { pod: ['spec'] },
  weight: 2,
  prepare({ spec }, view) {
    const preferred = spec.fields.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution;
    if (!preferred) return undefined;
    const weightOf = (node: Node): number => {
      let sum = 0;
      for (const { weight = 0, preference } of preferred)
        if (preference && matchesTerm(preference, node)) sum += weight;
      return sum;
    };
    return shareScorer(view, weightOf);
  },
};

export const nodeAffinity: Plugin = { name: 'NodeAffinity', filter, score };
