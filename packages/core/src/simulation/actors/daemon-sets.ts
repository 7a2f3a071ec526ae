import { daemonPlacement } from '../../kubernetes/controllers/daemon-placement.ts';
import { daemonTemplates } from '../../kubernetes/controllers/daemon-templates.ts';
import { daemonTemplateOf, isDaemonPod } from '../../kubernetes/controllers/successor.ts';
import { changedPod } from '../../model/layout.ts';
import { refKey } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { Actor, Run } from '../run.ts';
import type { Start } from '../scenario.ts';

/** A pod for each node that the scenario opens to a DaemonSet. */
function newPods({ before, touched, scenario }: Start): Pod[] {
  if (touched.length === 0) return [];
  return [...daemonTemplates(before)].flatMap(([key, template]) => {
    // Its rollout sees to every node.
    if (scenario.apply?.some(({ record }) => refKey(record) === key)) return [];
    const opened = touched.filter((node) => {
      const former = before.node(node.name);
      return (
        daemonPlacement(template, node) === 'runs' &&
        (!former || daemonPlacement(template, former) !== 'runs')
      );
    });
    if (opened.length === 0) return [];
    const served = new Set(before.podIndexes.byOwner.get(key).map((pod) => pod.nodeName ?? pod.pinnedTo));
    return opened
      .filter(({ name }) => !served.has(name))
      .map(({ name }) =>
        changedPod(template, { name: `${template.name}-${name}`, pinnedTo: name, phase: 'Pending' }),
      );
  });
}

/** Makes pods for new and opened nodes, and takes back the Pending pods of nodes that are gone or closed. */
export function daemonSets(run: Run): Actor {
  const { before, view } = run.start;
  const isUnwanted = (pod: Pod): boolean => {
    const node = view.node(pod.pinnedTo ?? '');
    if (node === before.node(pod.pinnedTo ?? '')) return false;
    return !node || daemonPlacement(daemonTemplateOf(before, pod), node) === 'deletes';
  };
  for (const replica of run.replicas.values())
    if (isDaemonPod(replica.pod) && isUnwanted(replica.pod)) run.withdraw(replica);
  const pods = newPods(run.start);
  return () => {
    const made = pods.splice(0).filter((pod) => !run.create(pod));
    return made.length > 0;
  };
}
