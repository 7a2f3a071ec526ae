import { openApiDocument, ROUTES } from '@taintmap/api';
import { refOf, workloadsOf } from '@taintmap/core';
import { openDemo } from '@taintmap/sources/demo';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { faultsIn, operationsOf, samplesOf, survey, walk } from '../testing/every-route.ts';
import { startScopedServer } from '../testing/scoped-server.ts';

const NOW = Date.now();
const demo = openDemo({ now: () => NOW });
const view = demo.view();
const namespaces = [...new Set(workloadsOf(view).map(({ namespace }) => namespace))];
/** Every namespace is in one team. */
const TEAMS = [0, 1, 2].map((team) => [namespaces.filter((_, index) => index % 3 === team)]);
const EXPLAIN = 'POST /api/v1/sources/{source}/explain';
const SEARCH = 'POST /api/v1/sources/{source}/search';

let server;
beforeAll(async () => void (server = await startScopedServer(demo)));
afterAll(() => server.close());

function foreignTo(own) {
  const others = namespaces.filter((each) => !own.includes(each)).join('|');
  const isOwn = ({ namespace }) => own.includes(namespace);
  const ownNames = new Set([...view.pods()].filter(isOwn).map(({ name }) => name));
  const pods = [...view.pods()]
    .filter(({ name, owner }) => owner && !ownNames.has(name))
    .map(({ name }) => name);
  return new RegExp(
    `"namespace":"(${others})"|(?<![\\w.-])((${others})/[a-z]|(${pods.join('|')})(?![\\w-]))`,
  );
}

test.each(TEAMS)(
  '%j are told of no other namespace, and of the same causes as an administrator',
  async (own) => {
    const [team, administrator] = [server.clientFor(own), server.clientFor('all')];
    const subjects = [...view.pendingPods, ...workloadsOf(view)]
      .filter(({ namespace }) => own.includes(namespace))
      .map(refOf);
    const known = await survey(team);
    const samples = samplesOf({
      ...known,
      nodes: known.nodes.filter((_, index) => index % 5 === 0),
      subjects: subjects.slice(0, 2),
      words: ['a'],
    });
    const foreign = foreignTo(own);

    const [mine, whole] = [await walk(team, EXPLAIN, subjects), await walk(administrator, EXPLAIN, subjects)];
    const verdictOf = ({ text }) => {
      const { state, cause, check, funnel, fixes } = JSON.parse(text);
      return [state, cause, check, funnel, fixes.map(({ summary, commands }) => [summary, commands])];
    };
    expect(mine.map(verdictOf)).toEqual(whole.map(verdictOf));
    expect(faultsIn(mine, foreign)).toEqual([]);
    expect(faultsIn(await walk(administrator, SEARCH, samples[SEARCH]), foreign)).not.toEqual([]);

    for (const [operation] of operationsOf(openApiDocument(ROUTES)))
      expect([operation, faultsIn(await walk(team, operation, samples[operation]), foreign)]).toEqual([
        operation,
        [],
      ]);
    expect(server.logged).toEqual([]);
  },
  180_000,
);
