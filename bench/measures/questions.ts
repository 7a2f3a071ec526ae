import { setTimeout } from 'node:timers/promises';
import type { Churn } from '../cluster/churn.ts';
import { nodeCount, nodeName, POOL_LABEL, POOLS, type Shape } from '../cluster/nodes.ts';
import { pendingPodName, workloadAt, workloadCount } from '../cluster/objects.ts';
import { WARM_UP_MS, type Dashboard, type Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { median, percentile, repeated, timed } from '../statistics.ts';
import { targetsFor } from '../targets.ts';

type Ask = (round: number) => Promise<unknown>;
type Questions = Readonly<Record<string, Ask>>;

export const SHORT_ROUNDS = 60;
const LONG_ROUNDS = 5;
const PLAN_NODES = 500;
const EXPLANATION = "One pod's explanation";
const SETTLED = 'Its settled outcome';
/** Longer than a step of the churn, so that every question meets a revision that it has not seen. */
const REST_MS = 60;

/** Each round asks something new: another window, another filter, another pod. */
export function shortQuestions(dashboard: Dashboard, { id }: Status, shape: Shape): Questions {
  const workloads = Array.from({ length: workloadCount(shape) }, (_, index) => workloadAt(index));
  const pending = workloads.filter((workload) => workload.hasPending);
  const matrix = (row: number, column: number, rest: object): Promise<unknown> =>
    dashboard.ask(`/sources/${id}/matrix`, {
      rows: { start: row, count: 110 },
      columns: { start: column, count: 70 },
      expand: true,
      ...rest,
    });
  const filters = (round: number): object[] => [
    { text: `app-${round}` },
    { namespace: `team-${round % 100}` },
    { nodeSelector: `${POOL_LABEL}=pool-${round % POOLS}` },
    { verdict: round % 2 ? 'blocked' : 'tolerated', text: String(round % 10) },
    { pendingOnly: true, text: String(round % 10) },
  ];
  return {
    'A window of the opened matrix': (round) =>
      matrix((round * 7919) % shape.pods, (round * 131) % nodeCount(shape), {}),
    'A filter': (round) => matrix(0, 0, filters(round)[round % 5] ?? {}),
    [EXPLANATION]: (round) => {
      const workload = pending[(round * 7) % pending.length] ?? workloadAt(0);
      const pod = { kind: 'Pod', namespace: workload.namespace, name: pendingPodName(workload) };
      return dashboard.ask(`/sources/${id}/explain`, pod);
    },
  };
}

export function planNodeNames(shape: Shape): string[] {
  return Array.from({ length: Math.min(PLAN_NODES, nodeCount(shape)) }, (_, index) => nodeName(index));
}

/** Each round previews another taint. Unless it is settled, the answer is only whom the taint deletes. */
export async function impactQuestion(
  dashboard: Dashboard,
  status: Status,
  shape: Shape,
  settle: boolean,
): Promise<Ask> {
  const base = `/sources/${status.id}/plan`;
  const choice = { by: 'names', names: planNodeNames(shape) };
  const { nodes } = await dashboard.ask<{ nodes: object[] }>(`${base}/targets`, { choice });
  return (round) => {
    const changes = [{ type: 'add', taint: { key: `retire-${round}`, effect: 'NoExecute' } }];
    const plan = { version: 1, cluster: status.cluster, edits: [{ nodes, changes }] };
    return dashboard.ask(`${base}/impact`, { plan, settle });
  };
}

export async function longQuestions(dashboard: Dashboard, status: Status, shape: Shape): Promise<Questions> {
  const base = `/sources/${status.id}`;
  return {
    'All Pending pods explained': () => dashboard.ask(`${base}/pending`, {}),
    'All findings': () => dashboard.ask(`${base}/findings`, {}),
    [`Whom NoExecute on ${planNodeNames(shape).length} nodes deletes`]: await impactQuestion(
      dashboard,
      status,
      shape,
      false,
    ),
    [SETTLED]: await impactQuestion(dashboard, status, shape, true),
  };
}

export async function timesOf(rounds: number, ask: Ask): Promise<number[]> {
  return repeated(rounds, async (round) => {
    await setTimeout(REST_MS);
    return timed(() => ask(round));
  });
}

/** The times of short questions in turn, for as long as other work lasts. */
export async function timesWhile(work: Promise<unknown>, short: Questions): Promise<number[]> {
  const asks = Object.values(short);
  const times: number[] = [];
  const isOver = work.then(() => true);
  while (!(await Promise.race([isOver, setTimeout(REST_MS, false)])))
    times.push(await timed(async () => asks[times.length % asks.length]?.(SHORT_ROUNDS + times.length)));
  return times;
}

/** Without a pause, and with other taints than were previewed before. */
async function askInTurn(long: Questions): Promise<void> {
  for (let round = LONG_ROUNDS; round < 2 * LONG_ROUNDS; round++)
    for (const ask of Object.values(long)) await ask(round);
}

/** All through HTTP and under churn, so that no answer is a remembered one. */
export async function* measureQuestions(
  dashboard: Dashboard,
  churn: Churn,
  shape: Shape,
): AsyncGenerator<Figure> {
  await setTimeout(WARM_UP_MS);
  const status = await dashboard.ask<Status>('/status');
  const short = shortQuestions(dashboard, status, shape);
  const long = await longQuestions(dashboard, status, shape);
  const { shortMs, explanationMs, longMs, settledMs, firstOverLater } = targetsFor(shape);
  for (const [name, ask] of Object.entries(short)) {
    const times = await churn.during(() => timesOf(SHORT_ROUNDS, ask));
    const atMost = name === EXPLANATION ? explanationMs : shortMs;
    yield { name: `${name}, 95th percentile`, value: percentile(times, 0.95), unit: 'ms', atMost };
  }
  for (const [name, ask] of Object.entries(long)) {
    const times = await churn.during(() => timesOf(LONG_ROUNDS, ask));
    yield {
      name: `${name}, median`,
      value: median(times),
      unit: 'ms',
      atMost: name === SETTLED ? settledMs : longMs,
    };
    const value = (times[0] ?? Number.NaN) / median(times.slice(1));
    yield { name: `${name}, the first against the later`, value, unit: 'times', atMost: firstOverLater };
  }
  const value = percentile(await churn.during(() => timesWhile(askInTurn(long), short)), 0.95);
  yield { name: 'Short questions beside long ones, 95th percentile', value, unit: 'ms', atMost: shortMs };
}
