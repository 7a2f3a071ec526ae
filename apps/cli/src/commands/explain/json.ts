import { printable } from '@taintmap/core';
import type { Explanation } from '@taintmap/core/explain';

/** The public fields, by name, so that nothing becomes part of the contract by accident. */
function toJson(explanation: Explanation): object {
  const { kind, namespace, name, state, summary, cause, workload, node, check } = explanation;
  const { feasibleNodes, predictedMessage, schedulerMessage, funnel, blocked, newNode } = explanation;
  return {
    kind,
    namespace,
    name,
    state,
    summary,
    cause: cause.type,
    workload,
    node,
    check,
    feasibleNodes,
    predictedMessage,
    schedulerMessage,
    funnel: funnel?.map(({ filter, removed, left }) => ({ filter, removed, left })),
    blocked,
    newNode,
    fixes: explanation.fixes.map((fix) => ({
      summary: fix.summary,
      nodesGained: fix.nodesGained,
      recreate: fix.recreate,
      patches: fix.patches,
      costs: fix.costs,
      notes: fix.notes,
      yaml: fix.yaml,
      commands: fix.commands,
    })),
    advice: explanation.advice,
    notChecked: explanation.notChecked,
  };
}

/** `{"pods": [...]}`, one pod at a time. */
export function* jsonPieces(explanations: Iterable<Explanation>): Iterable<string> {
  let separator = '';
  yield '{"pods": [';
  for (const explanation of explanations) {
    const json = JSON.stringify(toJson(explanation), undefined, 2);
    yield `${separator}\n${json.replaceAll(/[^\n -~]+/g, printable)}`;
    separator = ',';
  }
  yield '\n]}\n';
}
