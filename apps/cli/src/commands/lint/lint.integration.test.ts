import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

const cwd = mkdtempSync(join(tmpdir(), 'taintmap-lint-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const deployment = (name, rest) => `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  template:
    spec:
      containers:
        - name: main
${rest}
`;
const tolerating = (name, toleration) => deployment(name, `      tolerations:\n        - ${toleration}`);

const NODES = `
apiVersion: v1
kind: Node
metadata: {name: sys-1}
spec:
  taints:
    - {key: reserved, value: "true", effect: NoExecute}
`;

const MISTAKES = [
  NODES,
  tolerating('as-yes', '{key: reserved, value: yes, effect: NoExecute}'),
  tolerating('cloud', '{key: reserved, operator: EQUAL, value: "true", effect: NO_EXECUTE}'),
  deployment('nested', '          tolerations: [{key: reserved, operator: Exists}]'),
  tolerating('correct', '{key: reserved, value: "true", effect: NoExecute}'),
  `---
apiVersion: v1
kind: Node
metadata: {name: twice}
spec:
  taints:
    - {key: tenant, value: red, effect: PreferNoSchedule}
    - {key: tenant, value: blue, effect: PreferNoSchedule}
`,
].join('');
writeFileSync(join(cwd, 'my app.yaml'), MISTAKES);

it('points at the line of each mistake, reading a bare yes as kubectl does', async () => {
  const { code, stdout, stderr } = await runCli(['lint', '-f', 'my app.yaml', '-o', 'json'], { cwd });
  const lines = MISTAKES.split('\n');
  const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ rule, objects: [{ line }], fix }) => [rule, lines[line - 1], fix])).toEqual([
    ['invalid-taint', expect.stringContaining('blue'), expect.stringContaining('key')],
    ['invalid-toleration', expect.stringContaining('value: yes'), expect.stringContaining('--set-string')],
    ['invalid-toleration', expect.stringContaining('NO_EXECUTE'), expect.stringContaining('NoExecute')],
    ['invalid-toleration', expect.stringContaining('EQUAL'), expect.stringContaining('Equal')],
    [
      'misplaced-tolerations',
      expect.stringContaining('tolerations: ['),
      expect.stringMatching(/spec.template.spec.tolerations.*would fit/),
    ],
  ]);
  expect(stderr).toBe('Read 4 Deployments and 2 Nodes from 1 file.\n');
  expect(code).toBe(1);
});

it('writes SARIF with paths that a review tool can match', async () => {
  const { stdout } = await runCli(['lint', '-f', join(cwd, 'my app.yaml'), '-o', 'sarif'], { cwd });
  const [{ tool, results }] = JSON.parse(stdout).runs;
  expect(results[0]).toMatchObject({
    ruleId: 'invalid-taint',
    level: 'error',
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: 'my%20app.yaml' },
          region: { startLine: MISTAKES.split('\n').length - 1 },
        },
      },
    ],
  });
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(
    results.map(({ ruleId }) => ruleId),
  );
});

it.each([
  [[], 0],
  [['--fail-on', 'warning'], 1],
  [['--fail-on', 'never'], 0],
])('with a warning and %j, exits with %i', async (flags, expected) => {
  const input = tolerating('old', '{key: node-role.kubernetes.io/master, operator: Exists}');
  const { code, stdout } = await runCli(['lint', '-f', '-', ...flags], { input });
  expect(stdout).toMatch(/^warning legacy-master\n.*standard input:11\n.*\n1 warning.\n$/s);
  expect(code).toBe(expected);
});

it('exits with 2 on a cut file, and prints no findings', async () => {
  const outcome = await runCli(['lint', '-f', '-'], {
    input: '{"kind": "List", "items": [\n{"kind": "Node"',
  });
  expect(outcome).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('standard input:2') });
});

function save(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
}

it('prints its answers, and exits with 2 only while a skipped file may hold a workload', async () => {
  save({
    'repo/all.yaml': NODES + deployment('web', ''),
    'repo/service.yaml': 'kind: Service\nip: ***HIDDEN***\n',
  });
  const stderr = expect.stringContaining('Skipped a file: repo/service.yaml:2: this is not valid YAML');
  expect(await runCli(['lint', '-f', 'repo'], { cwd })).toMatchObject({ code: 0, stderr });
  save({ 'repo/job.yaml': 'kind: Job\nmetadata:\n  name: {{ .Values.name }}\n' });
  const lint = await runCli(['lint', '-f', 'repo'], { cwd });
  expect(lint).toMatchObject({ code: 2, stdout: expect.stringContaining('Not checked: repo/job.yaml') });
  expect(lint.stdout).not.toContain('No findings');
  const check = await runCli(['explain', 'deploy/web', '-f', 'repo', '--check'], { cwd });
  expect(check).toMatchObject({ code: 2, stdout: expect.stringContaining('is not tolerated') });
});

it('does not say "No findings" of a file with nothing to check', async () => {
  const { stdout } = await runCli(['lint', '-f', '-'], { input: 'kind: Service\nmetadata: {name: a}\n' });
  expect(stdout).toMatch(/There is nothing to check.\n$/);
});

it("points SARIF at a chart's template, wherever the chart's folder is", async () => {
  save({ 'deploy/chart/Chart.yaml': 'name: shop\n', 'deploy/chart/templates/web.yaml': '' });
  const wrong = (name) => tolerating(name, `{key: a, effect: ${name}}`);
  const input = wrong('web').replace('\n', '\n# Source: shop/templates/web.yaml\n') + wrong('plain');
  const [{ results }] = JSON.parse(
    (await runCli(['lint', '-f', '-', '-o', 'sarif'], { cwd, input })).stdout,
  ).runs;
  expect(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual([
    'standard%20input',
    'deploy/chart/templates/web.yaml',
  ]);
});

it('gives every result of a cluster a location, and every rule its help, as GitHub demands', async () => {
  const [{ tool, results }] = JSON.parse((await runCli(['lint', '--demo', '-o', 'sarif'])).stdout).runs;
  const folders = results.map(
    ({ locations }) => locations[0].physicalLocation.artifactLocation.uri.split('/')[0],
  );
  expect(new Set(folders)).toEqual(new Set(['cluster']));
  expect(
    tool.driver.rules.filter(({ fullDescription, help }) => !fullDescription.text || !help.text),
  ).toEqual([]);
});

it.each([
  ['reads the densest YAML within the limits', 590_000, 0],
  ['refuses denser YAML', 7_000_000, 2],
])('%s, under a memory cap', async (_, keys, code) => {
  const input = gzipSync(`${NODES}x: {${'a,'.repeat(keys)}}\n`);
  const env = { NODE_OPTIONS: '--max-old-space-size=320' };
  expect(await runCli(['lint', '-f', '-'], { input, env })).toMatchObject({ code });
});
