import { openApiDocument, ROUTES } from '@taintmap/api';
import { viewOf } from '@taintmap/core/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { faultsIn, operationsOf, samplesOf, send, survey, walk } from '../testing/every-route.ts';
import { fixedSource } from '../testing/fixed-source.ts';
import { startScopedServer } from '../testing/scoped-server.ts';
import { MARKED, NAMELESS, OWN, ownQuestions, probes, twoTeams } from '../testing/two-teams.ts';

const OPERATIONS = operationsOf(openApiDocument(ROUTES));
const OPEN = OPERATIONS.filter(([, scope]) => scope === 'cluster' || scope === 'namespaces');
const SOURCE = '/api/v1/sources/{source}';

function serve(mark, options?) {
  const view = viewOf(twoTeams(mark), options);
  return startScopedServer({ ...fixedSource(view), events: async () => [...view.all('Event').values()] });
}

let server, renamed, team, administrator, samples, probing;

beforeAll(async () => {
  [server, renamed] = await Promise.all([serve('marked'), serve('masked')]);
  [team, administrator] = [server.clientFor([OWN]), server.clientFor('all')];
  const [mine, all] = [await survey(team), await survey(administrator)];
  samples = samplesOf({ ...mine, ...ownQuestions(), entries: [...mine.entries, ...all.entries] });
  probing = samplesOf({ ...all, ...probes('marked') });
});
afterAll(() => Promise.all([server.close(), renamed.close()]));

const ask = async (path, body, client = team) =>
  JSON.parse((await send(client, `POST ${SOURCE}/${path}`, body)).text);
const explain = (name, client?) => ask('explain', { kind: 'Pod', namespace: OWN, name }, client);

test('every operation of the document has requests here', () => {
  expect(
    OPERATIONS.map(([operation]) => operation).filter((operation) => !samples[operation]?.length),
  ).toEqual([]);
});

describe.each(OPEN)('%s', (operation, scope) => {
  test('names the other team to an administrator alone', async () => {
    // The administrator goes first, so that whatever is cached holds their answer.
    const whole = await walk(administrator, operation, samples[operation]);
    const answers = await walk(team, operation, samples[operation]);
    expect(faultsIn(answers, MARKED)).toEqual([]);
    expect(answers.some(({ status }) => status === 200)).toBe(true);
    expect(whole.some(({ text }) => MARKED.test(text))).toBe(
      scope === 'namespaces' && !NAMELESS.test(operation),
    );
    expect(server.logged).toEqual([]);
  });

  test('answers the same whatever the other team calls its things, even when asked for them', async () => {
    const both = [...samples[operation], ...probing[operation]];
    expect(await walk(team, operation, both)).toEqual(await walk(renamed.clientFor([OWN]), operation, both));
  });
});

test.each(OPERATIONS.filter((each) => !OPEN.includes(each)))('%s is closed', async (operation, scope) => {
  expect((await send(team, operation, samples[operation][0])).status).toBe(403);
  const { text } = await send(administrator, operation, samples[operation][0]);
  expect(text.includes('A server with sign-in changes nothing')).toBe(scope === 'token');
});

test.each([
  ['port', 'host port 443/TCP is held by a pod of another namespace'],
  ['urgent', 'will preempt 2 pods of other teams on full'],
  ['repelled', 'the anti-affinity of a pod of another namespace forbids this pod'],
  ['repelled', 'The rule is in the spec of a pod of another namespace'],
  ['shy', 'forbids being on the same node as a pod of another namespace'],
  ['disk', 'is in use by a pod of another namespace'],
  ['trainer', 'the only device is held by a pod of another namespace'],
  ['driverless', 'a DaemonSet of another namespace, which may be the driver'],
  ['nominated', 'waits for 1 victim of preemption to leave: a pod of another namespace'],
  ['mounting', 'A DaemonSet of another namespace does not tolerate'],
  ['mounting', 'the volume is used by pod [hidden]'],
  ['web-bbbbb', 'after a pod of another namespace preempted web-ccccc'],
  ['port', "didn't match pod anti-affinity rules"],
])('%s is told that %s, with the verdict that an administrator gets', async (name, words) => {
  const [mine, whole] = [await explain(name), await explain(name, administrator)];
  expect(JSON.stringify(mine)).toContain(words);
  const verdictOf = ({ state, cause, check, funnel, predictedMessage, fixes }) => [
    state,
    cause,
    check,
    funnel,
    predictedMessage,
    fixes.length,
  ];
  expect(verdictOf(mine)).toEqual(verdictOf(whole));
});

test('an impact counts all that it costs, and lists what it costs the team', async () => {
  const body = { action: 'lose', nodes: ['pair-1', 'full'] };
  const [mine, whole] = [await ask('what-if', body), await ask('what-if', body, administrator)];
  expect(mine.check).toBe(whole.check);
  expect(mine.evictions).toEqual({ ...whole.evictions, workloads: { total: 2, hidden: 2, items: [] } });
  expect(mine.stranded.total).toBe(whole.stranded.total);
  expect(mine.preempted.workloads.items).toMatchObject([
    { workload: { namespace: OWN, name: 'web' }, by: [{ name: "another team's workload" }] },
  ]);
});

test('a snapshot says that it lacks the other pods', async () => {
  const snapshot = JSON.parse((await send(team, `GET ${SOURCE}/snapshot`)).text);
  expect(snapshot.taintmap.coverage.Pod).toMatchObject({ state: 'partial', namespaces: [OWN] });
  expect(snapshot.items.filter(({ kind }) => kind === 'Node')).toHaveLength(11);
  expect(snapshot.items.map(({ metadata }) => metadata.name)).toContain('urgent');
});

test('a server that may read only some namespaces does not say which', async () => {
  const partial = {
    state: 'partial',
    reason: 'you have no permission outside marked-ns',
    namespaces: [OWN, 'marked-ns'],
  };
  const narrow = await serve('marked', { coverage: { Pod: partial } });
  const paths = [
    'POST pending',
    'POST explain',
    'POST findings',
    'POST what-if',
    'GET timeline',
    'GET snapshot',
  ];
  for (const operation of paths.map((path) => path.replace(' ', ` ${SOURCE}/`))) {
    const textFor = async (namespaces) =>
      (await send(narrow.clientFor(namespaces), operation, samples[operation][0])).text;
    expect(await textFor('all')).toContain(partial.reason);
    expect(await textFor([OWN])).not.toMatch(MARKED);
  }
  await narrow.close();
});
