import { counted, listed } from '../base/text/phrases.ts';
import { shellWord } from '../base/text/shell.ts';
import { setField, type Step } from '../wording/json-patch.ts';
import { kubectl, type Destination } from '../wording/kubectl.ts';
import { refName } from '../wording/names.ts';
import type { Delivery } from './delivery.ts';

function strategyField({ workload }: Delivery): string {
  return workload.kind === 'DaemonSet' ? 'updateStrategy' : 'strategy';
}

/** The changed fields of the workload's own spec. */
export function deliveryFields(delivery: Delivery): object {
  const { resumes, strategy } = delivery;
  return {
    ...(resumes && { paused: false }),
    ...(strategy && { [strategyField(delivery)]: { rollingUpdate: strategy.rollingUpdate } }),
  };
}

/** From the workload's own spec. A field that is absent is not tested: in the cluster it has its default. */
export function deliverySteps(delivery: Delivery): Step[] {
  const { workload, resumes, strategy } = delivery;
  const field = strategyField(delivery);
  const steps = strategy
    ? setField({ [field]: workload.rollout.strategy }, [field, 'rollingUpdate'], strategy.rollingUpdate)
    : [];
  const resume: Step[] = resumes ? [{ op: 'add', path: ['paused'], value: false }] : [];
  return [...steps.filter(({ value }) => value !== null), ...resume];
}

function jobsOf({ workload, stale }: Delivery): string[] {
  const names = workload.kind === 'CronJob' ? stale.flatMap(({ owner }) => owner?.name ?? []) : [];
  return [...new Set(names)].toSorted();
}

/** What follows the patch. A pod that has found a node in the meantime is left alone. */
export function deletionCommands(destination: Destination | undefined, delivery: Delivery): string[] {
  const { namespace, name } = delivery.workload;
  const run = (...words: readonly string[]): string => kubectl(destination, ...words, '-n', namespace);
  const jobs = jobsOf(delivery);
  const last = jobs.at(-1);
  if (last !== undefined) {
    const removal = run('delete', ...jobs.map((job) => `job/${job}`));
    return [`${removal} && ${run('create', 'job', last, `--from=cronjob/${name}`)}`];
  }
  const [first, ...others] = delivery.stale.map((pod) => pod.name).toSorted();
  if (first === undefined) return [];
  const unbound = '--field-selector=spec.nodeName=,metadata.name=';
  if (others.length === 0) return [run('delete', 'pods', unbound + first)];
  const names = [first, ...others].map(shellWord).join(' ');
  return [`for pod in ${names}; do ${run('delete', 'pods')} ${unbound}"$pod"; done`];
}

/** Each part as a clause in the imperative. */
export function deliveryClauses(delivery: Delivery): string[] {
  const { workload, resumes, stale, strategy } = delivery;
  const jobs = jobsOf(delivery);
  const pods =
    stale.length === 1 ? `the pod ${stale[0]?.name}` : `the ${counted(stale.length, 'Pending pod')}`;
  return [
    strategy && `set ${strategy.cure}`,
    resumes && `resume ${refName(workload)}`,
    stale.length > 0 && (jobs.length > 0 ? `replace Job ${listed(jobs)}` : `delete ${pods}`),
  ].filter((clause) => typeof clause === 'string');
}

/** Why each part is needed, and what it risks. */
export function deliveryCosts(delivery: Delivery): string[] {
  const { resumes, strategy } = delivery;
  return [
    strategy &&
      `The rollout would stall on its surge pod, because ${strategy.setting}. With ${strategy.cure}, an old pod stops before its successor is ready.`,
    resumes && 'It is paused. Resuming it also rolls out whatever else was changed during the pause.',
    jobsOf(delivery).length > 0 &&
      "A Job's template cannot change, so the waiting Job is deleted with all its pods, and one new Job is started.",
  ].filter((cost) => typeof cost === 'string');
}
