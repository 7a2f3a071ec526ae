import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { Churn } from './cluster/churn.ts';
import { startFilledCluster } from './cluster/fill.ts';
import { nodeCount, type Shape } from './cluster/nodes.ts';
import { launch } from './dashboard.ts';
import { rowOf, type Figure } from './figure.ts';
import { measureBrowser } from './measures/browser.ts';
import { measureCrowd } from './measures/crowd.ts';
import { measureDump } from './measures/dump.ts';
import { measureEndurance } from './measures/endurance.ts';
import { measureGrowth } from './measures/growth.ts';
import { measureLaunch } from './measures/launch.ts';
import { measurePeople } from './measures/people.ts';
import { measureQuestions } from './measures/questions.ts';
import { measureScheduler } from './measures/scheduler.ts';
import { measureStuckRollouts } from './measures/stuck-rollouts.ts';
import { measureTimeline } from './measures/timeline.ts';
import { targetsFor } from './targets.ts';

const PARTS = [
  'launch',
  'questions',
  'browser',
  'crowd',
  'scheduler',
  'timeline',
  'people',
  'dump',
  'growth',
] as const;

function wholeNumber(text: string): number {
  return /^\d+$/.test(text) ? Number(text) : program.error(`${text} is not a whole number.`);
}

const program: Command = new Command('npm run bench --')
  .option('--pods <count>', 'the size of the cluster, from 6,000', wholeNumber, 30_000)
  .option('--hard', 'give every node a taint, and every workload a toleration, of its own', false)
  .option('--churn <minutes>', 'also follow memory through this many minutes of churn', wholeNumber, 0)
  .addOption(new Option('--only <parts...>', 'what to measure').choices(PARTS).default(PARTS));

const {
  pods,
  hard,
  churn: minutes,
  only,
} = program.parse().opts<Shape & { churn: number; only: string[] }>();
const shape: Shape = { pods, hard };

async function* measureLive(): AsyncGenerator<Figure> {
  console.error('Filling a control plane...');
  const cluster = await startFilledCluster(shape);
  // What the servers record goes when the cluster does.
  process.env.XDG_STATE_HOME = join(cluster.folder, 'state');
  try {
    if (only.includes('launch')) yield* measureLaunch(cluster, shape);
    if (only.includes('timeline')) yield* measureTimeline(cluster);
    const churn = new Churn(cluster, shape);
    if (only.includes('crowd')) yield* measureCrowd(cluster.kubeconfig, churn, shape);
    const dashboard = await launch(cluster.kubeconfig);
    if (only.includes('questions')) {
      yield* measureQuestions(dashboard, churn, shape);
      yield* measureStuckRollouts(dashboard, cluster, churn, shape);
    }
    if (only.includes('browser')) yield* measureBrowser(dashboard, cluster, churn, shape);
    if (minutes > 0) yield* measureEndurance(dashboard, churn, shape, minutes);
    if (churn.rate > 0) yield { name: 'Pod changes', value: churn.rate, unit: 'a second', atLeast: 195 };
    const atMost = targetsFor(shape).memoryMiB;
    yield {
      name: 'Peak memory through all of the above',
      value: dashboard.memory('VmHWM'),
      unit: 'MiB',
      atMost,
    };
    if (only.includes('scheduler')) yield* measureScheduler(dashboard, cluster, shape);
    else await dashboard.stop();
  } finally {
    await cluster.stop();
  }
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${nodeCount(shape)} nodes and ${pods} pods${hard ? ', hard shape' : ''}.`);
console.log(
  `${machine}, Node ${process.versions.node}.\n\n| Figure | Measured | Target | |\n| --- | --- | --- | --- |`,
);
if (minutes > 0 || only.some((part) => !['people', 'dump', 'growth'].includes(part)))
  for await (const figure of measureLive()) console.log(rowOf(figure));
if (only.includes('people')) for await (const figure of measurePeople(shape)) console.log(rowOf(figure));
if (only.includes('dump')) for await (const figure of measureDump(shape)) console.log(rowOf(figure));
if (only.includes('growth')) for await (const figure of measureGrowth()) console.log(rowOf(figure));
