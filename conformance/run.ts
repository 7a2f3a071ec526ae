import { parseArgs } from 'node:util';
import { compareEviction } from './eviction/round.ts';
import { REASONS } from './scheduling/reasons.ts';
import { compareScheduling } from './scheduling/round.ts';
import { Tally } from './tally.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    pods: { type: 'string', default: '10000' },
    evictions: { type: 'string', default: '1000' },
  },
});

const SCHEDULING_ROUND = { pods: 300, fixes: 30 };
const EVICTION_NODES = 26;
/** A smaller run cannot be expected to reach the rarest reasons. */
const FULL_RUN = 10_000;

async function repeat(pods: number, round: (seed: number, tally: Tally) => Promise<void>): Promise<Tally> {
  const tally = new Tally();
  for (let seed = Number(values.seed); tally.of('pods') < pods; seed++) {
    const known = tally.disagreements.length;
    await round(seed, tally);
    for (const disagreement of tally.disagreements.slice(known)) console.log(`${disagreement}\n`);
    console.error(
      `Seed ${seed}: ${tally.of('pods')} pods so far, ${tally.disagreements.length} disagreements`,
    );
  }
  return tally;
}

function printCounts(tally: Tally, names: Iterable<string>): void {
  for (const name of new Set(names)) {
    if (!['pods', 'templates', 'fixes'].includes(name))
      console.log(`${String(tally.of(name)).padStart(7)}  ${name}`);
  }
}

const scheduling = await repeat(Number(values.pods), (seed, tally) =>
  compareScheduling(seed, SCHEDULING_ROUND, tally),
);
const eviction = await repeat(Number(values.evictions), (seed, tally) =>
  compareEviction(seed, EVICTION_NODES, tally),
);

console.log('Pods by what the real scheduler said:');
printCounts(scheduling, [...REASONS, ...scheduling.counts.keys()]);
console.log('Pods by what the real eviction controller did:');
printCounts(eviction, eviction.counts.keys());
console.log(
  `Scheduling: ${scheduling.of('pods')} pods (${scheduling.of('templates')} of them from templates) and ` +
    `${scheduling.of('fixes')} fixes, ${scheduling.disagreements.length} disagreements`,
);
console.log(`Eviction: ${eviction.of('pods')} pods, ${eviction.disagreements.length} disagreements`);

const unreached =
  scheduling.of('pods') >= FULL_RUN ? REASONS.filter((reason) => scheduling.of(reason) === 0) : [];
for (const reason of unreached) console.log(`The generator never reached: ${reason}`);
if (scheduling.disagreements.length + eviction.disagreements.length + unreached.length > 0)
  process.exitCode = 1;
