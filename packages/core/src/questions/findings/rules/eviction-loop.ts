import { formatSeconds } from '../../../base/text/phrases.ts';
import type { View } from '../../../cluster/view.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint, Toleration } from '../../../model/taint.ts';
import { evictionDelay } from '../../../model/taints/eviction-delay.ts';
import { formatTaint, formatToleration } from '../../../model/taints/identity.ts';
import { matchingToleration, passesTaints, tolerates } from '../../../model/taints/matching.ts';
import { TaintTable } from '../../../model/taints/taint-table.ts';
import { isLargeEnough, permanentGroups, selectedIn, type PermanentGroup } from '../permanent-groups.ts';
import { atEntry, type Hit, type Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, isDormant, nextPod, type Checked } from '../workloads.ts';

interface LoopHit extends Hit {
  readonly taint: Taint;
  /** Absent where `nodeName` puts the pod on a taint that it does not tolerate. */
  readonly timed: Toleration | undefined;
  /** A later toleration would keep the pod for ever, if it came first. */
  readonly isShadowing: boolean;
}

function evictingGroups(view: View): readonly PermanentGroup[] {
  return permanentGroups(view).filter(({ taints }) => taints.some(({ effect }) => effect === 'NoExecute'));
}

function evictingTaints(view: View): TaintTable {
  const taints = view.memo(evictingGroups).flatMap((group) => group.taints);
  return new TaintTable(taints.filter(({ effect }) => effect === 'NoExecute'));
}

/** Most workloads name no node, and have a time limit for no permanent taint. */
function mayLoop(view: View, checked: Checked): boolean {
  const isTimed = (toleration: Toleration): boolean =>
    toleration.tolerationSeconds !== undefined && view.memo(evictingTaints).hasMatch(toleration);
  const nodeName = checked.workload.controller?.template.spec?.nodeName;
  return nodeName !== undefined || nextPod(checked).spec.tolerations.some(isTimed);
}

/** A workload that runs elsewhere is in no loop yet. One that has no pods is taken to go wherever it may. */
function nodesInLoop(checked: Checked, group: PermanentGroup, nodeName: string | undefined): readonly Node[] {
  const pod = nextPod(checked);
  const comesBack = (node: Node): boolean =>
    nodeName !== undefined || (passesTaints(pod.spec.tolerations, node.taints) && isLargeEnough(node, pod));
  const nodes = selectedIn(group, pod, nodeName).filter(comesBack);
  const running = new Set(checked.workload.podGroups.flat().flatMap((each) => each.nodeName ?? []));
  const isAnywhere = checked.isDaemonSet || !checked.newest || running.size === 0;
  return isAnywhere ? nodes : nodes.filter(({ name }) => running.has(name));
}

function hitsIn(checked: Checked, group: PermanentGroup): LoopHit[] {
  const { tolerations } = nextPod(checked).spec;
  const nodeName = checked.workload.controller?.template.spec?.nodeName;
  const delay = evictionDelay(tolerations, group.taints);
  // The DaemonSet controller makes no pod where a taint is not tolerated, whatever nodeName says.
  const skipsScheduler = nodeName !== undefined && !checked.isDaemonSet;
  if (delay.type === 'never' || (delay.type === 'untolerated' && !skipsScheduler)) return [];
  const { taint } = delay;
  const timed = matchingToleration(tolerations, taint);
  const isShadowing = tolerations.some(
    (each) => each.tolerationSeconds === undefined && tolerates(each, taint),
  );
  const object = atEntry(checked, timed ? tolerations.indexOf(timed) : -1);
  const cause = `${formatTaint(taint)} ${timed && formatToleration(timed)} ${isShadowing}`;
  return nodesInLoop(checked, group, nodeName).map((node) => ({
    cause,
    objects: [object, node],
    taint,
    timed,
    isShadowing,
  }));
}

export const evictionLoop: Rule<Checked, LoopHit> = {
  id: 'eviction-loop',
  severity: 'error',
  summary: 'A workload whose pods are deleted by a permanent NoExecute taint and come back to it',
  subjects: checkedWorkloads,
  check(checked, view) {
    // Nothing makes a bare pod again.
    if (checked.kind === 'Pod' || checked.isInvalid || isDormant(checked) || !mayLoop(view, checked))
      return [];
    return view.memo(evictingGroups).flatMap((group) => hitsIn(checked, group));
  },
  describe(hits) {
    const [{ taint, timed, isShadowing }] = hits;
    const who = culprits(hits, 'workload');
    if (!timed) {
      return {
        taint,
        message: `${who.text} ${who.verb('is', 'are')} tied by nodeName to a node with the untolerated taint ${formatTaint(taint)}, so each new pod is deleted at once.`,
        fix: 'Remove nodeName, or tolerate the taint.',
      };
    }
    const limit = formatSeconds(timed.tolerationSeconds ?? 0);
    return {
      taint,
      message: `${who.text} ${who.verb('tolerates', 'tolerate')} ${formatTaint(taint)} for only ${limit}. Each pod is deleted after that time, and its replacement can land on the same taint.`,
      fix: isShadowing
        ? `The first matching toleration decides. Remove ${formatToleration(timed)}, or move it below the one that has no time limit.`
        : `Remove tolerationSeconds from ${formatToleration(timed)} to stay on these nodes, or remove that toleration to stay off them. Appending another changes nothing, because the first match decides.`,
    };
  },
};
