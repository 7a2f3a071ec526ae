import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { TestCluster } from '@taintmap/test-cluster';
import { Churn } from '../cluster/churn.ts';
import { startFilledCluster } from '../cluster/fill.ts';
import { POOL_LABEL, type Shape } from '../cluster/nodes.ts';
import { pendingPodName } from '../cluster/objects.ts';
import { addPeople, LEADS, NAMESPACES, PEOPLE, type Person } from '../cluster/people.ts';
import { launch, WARM_UP_MS } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { median, percentile, timed } from '../statistics.ts';
import { targetsFor } from '../targets.ts';

const ACCOUNT = 'taintmap';
const PAUSE_MS = 5000;
/** Long enough for every right to be checked again. */
const STAY_MS = 90_000;
const GIVE_UP_MS = 600_000;
const QUESTIONS = { '/matrix': 'Windows and filters', '/explain': 'Explanations' };
const REVIEWS = [
  { group: 'authentication.k8s.io', resources: ['tokenreviews'] },
  { group: 'authorization.k8s.io', resources: ['subjectaccessreviews'] },
];

/** The API server logs the server's reviews, so that the count does not rest on taintmap's word. */
function auditFlags(folder: string): string[] {
  const users = [`system:serviceaccount:kube-system:${ACCOUNT}`];
  const rules = [{ level: 'Metadata', users, resources: REVIEWS, omitStages: ['RequestReceived'] }];
  const policy = { apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules };
  writeFileSync(join(folder, 'policy.json'), JSON.stringify(policy));
  return [`--audit-policy-file=${folder}/policy.json`, `--audit-log-path=${folder}/audit.log`];
}

/** In any window of one second, not only those that the clock marks. */
function mostReviewsInASecond(folder: string): number {
  const times = readFileSync(join(folder, 'audit.log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) =>
      Date.parse((JSON.parse(line) as { requestReceivedTimestamp: string }).requestReceivedTimestamp),
    )
    .toSorted((a, b) => a - b);
  let [first, most] = [0, 0];
  for (const [last, time] of times.entries()) {
    while (time - (times[first] ?? time) >= 1000) first++;
    most = Math.max(most, last - first + 1);
  }
  return most;
}

function request(base: string, { token }: Person, path: string, body?: object): Promise<Response> {
  return fetch(base + path, {
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
}

async function answerOf<T>(response: Response): Promise<T> {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as T;
}

/** Asks until the pods of their own workload are listed. A stranger's pod ends the benchmark. */
async function untilOwnPodsShow(base: string, person: Person): Promise<void> {
  const { lead, workload, namespaces } = person;
  const named = lead === 'link' || lead === 'cluster' ? `&namespace=${workload.namespace}` : '';
  for (const end = performance.now() + GIVE_UP_MS; performance.now() < end; await setTimeout(500)) {
    const response = await request(base, person, `/pods?limit=2000${named}`);
    // It is still looking for a first namespace.
    if (response.status === 503) {
      await response.text();
      continue;
    }
    const { items } = await answerOf<{ items: { namespace: string }[] }>(response);
    const foreign = items.find(({ namespace }) => !namespaces.includes(namespace));
    if (foreign) throw new Error(`Someone with no right in ${foreign.namespace} was shown its pods.`);
    if (items.some(({ namespace }) => namespace === workload.namespace)) return;
  }
  throw new Error(`The pods of ${workload.namespace} were never shown to their owner.`);
}

/** A window of the matrix, a filter and an explanation, in turn. */
function shortQuestion({ workload }: Person, round: number): [path: string, body: object] {
  const window = { rows: { start: 0, count: 110 }, columns: { start: round, count: 70 }, expand: true };
  if (round % 3 === 0) return ['/matrix', window];
  if (round % 3 === 1) return ['/matrix', { ...window, nodeSelector: `${POOL_LABEL}!=pool-${round % 40}` }];
  return ['/explain', { kind: 'Pod', namespace: workload.namespace, name: pendingPodName(workload) }];
}

async function* measureVisits(cluster: TestCluster, shape: Shape): AsyncGenerator<Figure> {
  const people = await addPeople(cluster, shape);
  const rules = [
    { apiGroups: ['*'], resources: ['*'], verbs: ['list', 'watch'] },
    ...REVIEWS.map(({ group, resources }) => ({ apiGroups: [group], resources, verbs: ['create'] })),
  ];
  const { kubeconfig } = await cluster.addUser(ACCOUNT, { rules });
  const dashboard = await launch(kubeconfig, ['--auth', 'kubernetes']);
  await setTimeout(WARM_UP_MS);
  const base = `${dashboard.link.origin}/api/v1/sources/${cluster.context}`;
  const waits: [Person['lead'], number][] = [];
  const times: [path: string, ms: number][] = [];
  const end = performance.now() + STAY_MS;
  const visit = async (person: Person, index: number): Promise<void> => {
    waits.push([person.lead, await timed(() => untilOwnPodsShow(base, person))]);
    await setTimeout((index * PAUSE_MS) / PEOPLE);
    for (let round = index; waits.length < PEOPLE || performance.now() < end; round++) {
      const [path, body] = shortQuestion(person, round);
      const ask = async (): Promise<unknown> => answerOf(await request(base, person, path, body));
      const [time] = await Promise.all([timed(ask), setTimeout(PAUSE_MS)]);
      times.push([path, time]);
    }
  };
  await new Churn(cluster, shape).during(() => Promise.all(people.map(visit)));

  for (const [lead, words] of Object.entries(LEADS)) {
    const own = waits.filter(([each]) => each === lead).map(([, wait]) => wait / 1000);
    yield {
      name: `Until their own pods show, slowest of ${own.length} ${words}`,
      value: Math.max(...own),
      unit: 's',
    };
  }
  const { shortMs, sharedMiB } = targetsFor(shape);
  for (const [path, words] of Object.entries(QUESTIONS)) {
    const own = times.filter(([each]) => each === path).map(([, ms]) => ms);
    const name = `${words} of ${PEOPLE} people`;
    yield { name: `${name}, median`, value: median(own), unit: 'ms' };
    yield { name: `${name}, 95th percentile`, value: percentile(own, 0.95), unit: 'ms', atMost: shortMs };
  }
  yield { name: 'Peak memory with them', value: dashboard.memory('VmHWM'), unit: 'MiB', atMost: sharedMiB };
  await dashboard.stop();
}

/** 50 people sign in at once on 1,000 namespaces, and each then asks a question every five seconds, under churn. */
export async function* measurePeople(size: Shape): AsyncGenerator<Figure> {
  const shape = { ...size, namespaces: NAMESPACES };
  const folder = mkdtempSync(join(tmpdir(), 'taintmap-people-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  process.env.XDG_STATE_HOME = folder;
  console.error(`Filling a control plane with ${NAMESPACES} namespaces...`);
  const cluster = await startFilledCluster(shape, auditFlags(folder));
  try {
    yield* measureVisits(cluster, shape);
    const value = mostReviewsInASecond(folder);
    yield { name: "Most reviews, by the API server's audit log", value, unit: 'a second', atMost: 50 };
  } finally {
    await cluster.stop();
  }
}
