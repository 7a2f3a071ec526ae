import { openLive } from '@taintmap/sources/live';
import { startCluster } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { faultsIn, operationsOf, samplesOf, send, survey, walk } from '../testing/every-route.ts';
import { startTestServer } from '../testing/test-server.ts';
import { MARKED, NAMELESS, OWN, ownQuestions, twoTeams } from '../testing/two-teams.ts';

const LIST_PODS = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];

let cluster, server, team, administrator;
const logged = [];

beforeAll(async () => {
  cluster = await startCluster({ apiServer: { flags: ['--feature-gates=DRADeviceTaints=true'] } });
  await cluster.create(twoTeams('marked', Date.now()));
  const { token } = await cluster.addUser('team-a', { namespaceRules: { [OWN]: LIST_PODS } });
  const live = openLive({ kubeconfig: cluster.kubeconfig, watch: true, readOnly: true });
  await live.loaded();
  server = await startTestServer(live, {
    signIn: { method: 'kubernetes' },
    log: (level, ...line) => level !== 'info' && logged.push(line),
  });
  const client = { origin: server.origin, source: cluster.context };
  [team, administrator] = [token, cluster.token].map((each) => ({ ...client, token: each }));
});
afterAll(async () => {
  await server?.close();
  await cluster?.stop();
});

test("with real RBAC, no route names another team's objects, which an administrator is told of", async () => {
  const document = JSON.parse((await send(team, 'GET /api/v1/openapi.json')).text);
  const [mine, all] = [await survey(team), await survey(administrator)];
  const samples = samplesOf({ ...mine, ...ownQuestions(), entries: [...mine.entries, ...all.entries] });
  for (const [operation, scope] of operationsOf(document)) {
    const isOpen = scope === 'cluster' || scope === 'namespaces';
    const whole = isOpen ? await walk(administrator, operation, samples[operation]) : [];
    const answers = await walk(team, operation, samples[operation]);
    expect.soft(faultsIn(answers, MARKED), operation).toEqual([]);
    expect
      .soft(
        answers.map(({ status }) => status),
        operation,
      )
      .toContain(isOpen ? 200 : 403);
    expect
      .soft(
        whole.some(({ text }) => MARKED.test(text)),
        operation,
      )
      .toBe(scope === 'namespaces' && !NAMELESS.test(operation));
  }
  expect(logged).toEqual([]);
});
