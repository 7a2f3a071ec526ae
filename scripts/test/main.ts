// Usage: npm test [STEP...]
import { spawnSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { binaryFolder } from '@taintmap/test-cluster';
import { mentions, testFiles } from './test-files.ts';
import { TOOLS } from './tools.ts';

interface Step {
  readonly name: string;
  readonly command: string;
  /** The test files that it runs. */
  readonly files?: RegExp;
}

const STEPS: readonly Step[] = [
  { name: 'lint', command: 'npm run --silent lint' },
  { name: 'format', command: 'npm run --silent format:check' },
  { name: 'types', command: 'npm run --silent typecheck' },
  { name: 'unused', command: 'knip' },
  { name: 'build', command: 'npm run --silent build -- --if-changed' },
  { name: 'unit', command: 'vitest run --project unit', files: /(?<!\.integration)\.test\.ts$/ },
  { name: 'integration', command: 'vitest run --project integration', files: /\.integration\.test\.ts$/ },
  {
    name: 'browser',
    command: 'npm run --silent build -- --if-changed && playwright test',
    files: /\.spec\.ts$/,
  },
];

const named = process.argv.slice(2);
if (named.some((name) => !STEPS.some((step) => step.name === name))) {
  console.error(`The steps are ${STEPS.map((step) => step.name).join(', ')}.`);
  process.exit(2);
}
const steps = STEPS.filter(({ name }) => named.length === 0 || named.includes(name));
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

function run(step: Step): string {
  const all = files.filter((file) => step.files?.test(file));
  const kept = all.filter((file) => !leftOut.has(file));
  if (step.files && kept.length === 0) return 'left out';
  console.log(`\n== ${step.name}`);
  const started = performance.now();
  const command = [step.command, ...(kept.length < all.length ? kept : [])].join(' ');
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
  const seconds = Math.round((performance.now() - started) / 1000);
  const gap = kept.length < all.length ? `, ${all.length - kept.length} of ${all.length} files left out` : '';
  return `${status === 0 ? 'passed' : 'FAILED'} in ${seconds} s${gap}`;
}

const results = steps.map((step) => `${step.name.padEnd(12)} ${run(step)}`);
console.log(['', '== summary', ...results, ...gaps.map((gap) => `\n${gap}`)].join('\n'));
if (gaps.length > 0 && !['', 'false', '0'].includes(process.env.CI ?? '')) {
  console.log('\nCI is set, so leaving tests out is a failure.');
  process.exitCode = 1;
}
