import type { Question } from '../../base/question.ts';
import type { MatrixAttention } from '../../reports/schemas/matrix.ts';
import { misplacedAmong } from './misplaced.ts';
import { nodeFactsOf } from './node-facts.ts';
import { allRowClasses, pendingAmong, ROWS_A_STEP } from './rows.ts';
import type { Views } from './spec.ts';
import { isChangedNode } from './staged.ts';

/** What needs a look now. Each count has a filter that shows what it counts. */
export function* attentionOf(views: Views): Question<MatrixAttention> {
  const { planned } = views;
  let [pendingPods, despitePods] = [0, 0];
  for (const [position, { pods }] of planned.memo(allRowClasses).entries()) {
    if (position % ROWS_A_STEP === 0) yield;
    pendingPods += pendingAmong(pods).length;
    despitePods += misplacedAmong(planned, pods).despite.length;
  }
  return {
    pendingPods,
    despitePods,
    failedNodes: [...nodeFactsOf(planned).values()].filter(({ state }) => state === 'failed').length,
    changedNodes: planned.nodes.filter((node) => isChangedNode(views, node)).length,
  };
}
