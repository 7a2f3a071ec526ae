import { Command, Option } from 'commander';
import { minorRelease, useRelease } from '@taintmap/test-cluster';
import { SUITES, type Suite } from './suites.ts';
import { Tally } from './tally.ts';

const names = SUITES.map(({ name }) => name);
const program = new Command('npm run conformance --')
  .option('--seed <number>', 'the first seed', Number, 1)
  .option('--kubernetes-version <version>', 'another release than the usual one, installed if need be')
  .addOption(new Option('--only <suites...>', 'what to compare').choices(names).default(names));
for (const { flag, name, unit, size } of SUITES)
  program.option(`--${flag} <count>`, `how many ${unit} for ${name}`, Number, size);
const options = program.parse().opts<Record<string, number> & { seed: number; only: string[] }>();
const { kubernetesVersion } = program.opts<{ kubernetesVersion?: string }>();
if (kubernetesVersion) useRelease(kubernetesVersion);

async function repeat({ name, unit, round }: Suite, size: number): Promise<Tally> {
  const tally = new Tally();
  for (let { seed } = options; tally.of(unit) < size; seed++) {
    const known = tally.disagreements.length;
    await round(seed, tally);
    for (const disagreement of tally.disagreements.slice(known)) console.log(`${disagreement}\n`);
    console.error(`${name}, seed ${seed}: ${tally.of(unit)} ${unit} so far`);
  }
  return tally;
}

for (const suite of SUITES.filter(({ name }) => options.only.includes(name))) {
  const { name, flag, unit, size, mustReach = [], leeway = 0, since = 0 } = suite;
  if (minorRelease() < since) {
    console.log(`${name}: left out, since it needs 1.${since}`);
    continue;
  }
  const tally = await repeat(suite, options[flag] ?? size);
  const [total, wrong] = [tally.of(unit), tally.disagreements.length];
  console.log(`${name}: ${total} ${unit}, ${wrong} disagreements`);
  for (const [what, count] of tally.counts)
    if (what !== unit) console.log(`${String(count).padStart(7)}  ${what}`);
  // A smaller run cannot be expected to reach the rarest cases, and another release has other words for them.
  const unreached =
    total >= size && !kubernetesVersion ? mustReach.filter((what) => tally.of(what) === 0) : [];
  for (const what of unreached) console.log(`The generator never reached: ${what}`);
  if (wrong > total * leeway || unreached.length > 0) process.exitCode = 1;
}
