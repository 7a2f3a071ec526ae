// Usage: npm test [STEP...]
import { delimiter } from 'node:path';
import { binaryFolder } from '@taintmap/test-cluster';
import PQueue from 'p-queue';
import { runLabelled } from './run-labelled.ts';
import { mentions, testFiles } from './test-files.ts';
import { TOOLS } from './tools.ts';

interface Step {
  readonly name: string;
  readonly command: string;
  /** The test files that it runs. */
  readonly files?: RegExp;
  readonly needsBuild?: true;
}

/** In the order in which they start. The longest come first, so that the short ones fill the end. */
const STEPS: readonly Step[] = [
  { name: 'build', command: 'npm run --silent build -- --if-changed' },
  {
    name: 'integration',
    command: 'vitest run --project integration',
    files: /\.integration\.test\.ts$/,
    needsBuild: true,
  },
  { name: 'browser', command: 'playwright test', files: /\.spec\.ts$/, needsBuild: true },
  { name: 'unit', command: 'vitest run --project unit', files: /(?<!\.integration)\.test\.ts$/ },
  { name: 'lint', command: 'npm run --silent lint' },
  { name: 'format', command: 'npm run --silent format:check' },
  { name: 'types', command: 'npm run --silent typecheck' },
  { name: 'unused', command: 'knip' },
];

const named = process.argv.slice(2);
if (named.some((name) => !STEPS.some((step) => step.name === name))) {
  console.error(`The steps are ${STEPS.map((step) => step.name).join(', ')}.`);
  process.exit(2);
}
const chosen = STEPS.filter(({ name }) => named.length === 0 || named.includes(name));
const steps = STEPS.filter(
  (step) => chosen.includes(step) || (step.name === 'build' && chosen.some(({ needsBuild }) => needsBuild)),
);
const files = testFiles().filter((file) => steps.some((step) => step.files?.test(file)));

process.env.PATH = [process.env.PATH, binaryFolder()].join(delimiter);
const leftOut = new Set<string>();
const gaps: string[] = [];
for (const tool of TOOLS) {
  const users = files.filter((file) => mentions(file, tool.usedBy));
  try {
    if (users.length > 0) tool.provide();
  } catch (error) {
    for (const file of users) leftOut.add(file);
    const list = users.map((file) => `  ${file}\n`).join('');
    gaps.push(`LEFT OUT for want of ${tool.name}:\n${list}${(error as Error).message}`);
  }
}

async function run(step: Step): Promise<string> {
  const all = files.filter((file) => step.files?.test(file));
  const kept = all.filter((file) => !leftOut.has(file));
  if (step.files && kept.length === 0) return 'left out';
  const started = performance.now();
  const command = [step.command, ...(kept.length < all.length ? kept : [])].join(' ');
  const hasPassed = await runLabelled(step.name, command);
  if (!hasPassed) process.exitCode = 1;
  const seconds = Math.round((performance.now() - started) / 1000);
  const gap = kept.length < all.length ? `, ${all.length - kept.length} of ${all.length} files left out` : '';
  return `${hasPassed ? 'passed' : 'FAILED'} in ${seconds} s${gap}`;
}

const turns = new PQueue({ concurrency: 2 });
const running: Promise<string>[] = [];
for (const step of steps) {
  running.push(turns.add(async () => `${step.name.padEnd(12)} ${await run(step)}`));
  if (step.name === 'build') await turns.onIdle();
}
const results = [...(await Promise.all(running)), `${'in all'.padEnd(12)} ${Math.round(process.uptime())} s`];
console.log(['', '== summary', ...results, ...gaps.map((gap) => `\n${gap}`)].join('\n'));
if (gaps.length > 0 && !['', 'false', '0'].includes(process.env.CI ?? '')) {
  console.log('\nCI is set, so leaving tests out is a failure.');
  process.exitCode = 1;
}
