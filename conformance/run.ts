import { parseArgs } from 'node:util';
import { compareEviction } from './eviction/round.ts';
import { comparePreemption } from './preemption/round.ts';
import { REASONS } from './scheduling/reasons.ts';
import { compareScheduling } from './scheduling/round.ts';
import { compareScoring } from './scoring/round.ts';
import { Tally } from './tally.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    pods: { type: 'string', default: '10000' },
    scores: { type: 'string', default: '2000' },
    victims: { type: 'string', default: '2000' },
    evictions: { type: 'string', default: '1000' },
  },
});

const SCHEDULING_ROUND = { pods: 300, fixes: 30 };
const SCORING_PODS = 300;
const PREEMPTION_ROUND = { pods: 300, choices: 8 };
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
    if (!['pods', 'templates', 'fixes', 'choices'].includes(name))
      console.log(`${String(tally.of(name)).padStart(7)}  ${name}`);
  }
}

const scheduling = await repeat(Number(values.pods), (seed, tally) =>
  compareScheduling(seed, SCHEDULING_ROUND, tally),
);
const scoring = await repeat(Number(values.scores), (seed, tally) =>
  compareScoring(seed, SCORING_PODS, tally),
);
const preemption = await repeat(Number(values.victims), (seed, tally) =>
  comparePreemption(seed, PREEMPTION_ROUND, tally),
);
const eviction = await repeat(Number(values.evictions), (seed, tally) =>
  compareEviction(seed, EVICTION_NODES, tally),
);

console.log('Pods by what the real scheduler said:');
printCounts(scheduling, [...REASONS, ...scheduling.counts.keys()]);
console.log('Pods by the plugins that gave them a score:');
printCounts(scoring, scoring.counts.keys());
console.log('Pods that fit no node, by what preemption does:');
printCounts(preemption, preemption.counts.keys());
console.log('Pods by what the real eviction controller did:');
printCounts(eviction, eviction.counts.keys());
console.log(
  `Scheduling: ${scheduling.of('pods')} pods (${scheduling.of('templates')} of them from templates) and ` +
    `${scheduling.of('fixes')} fixes, ${scheduling.disagreements.length} disagreements`,
);
console.log(`Scores: ${scoring.of('pods')} pods, ${scoring.disagreements.length} disagreements`);
console.log(
  `Victims: ${preemption.of('pods')} pods and ${preemption.of('choices')} choices of node, ${preemption.disagreements.length} disagreements`,
);
console.log(`Eviction: ${eviction.of('pods')} pods, ${eviction.disagreements.length} disagreements`);

const unreached =
  scheduling.of('pods') >= FULL_RUN ? REASONS.filter((reason) => scheduling.of(reason) === 0) : [];
for (const reason of unreached) console.log(`The generator never reached: ${reason}`);
if (
  [scheduling, scoring, preemption, eviction].some(({ disagreements }) => disagreements.length > 0) ||
  unreached.length > 0
)
  process.exitCode = 1;
