const SOURCE = '/api/v1/sources/{source}';

/**
 * Requests for each operation of the OpenAPI document: the query of a GET, or the body of a POST. `subjects` are
 * what to ask about, `words` what to search for, `entries` the IDs of the timeline, and `dedicated` a node.
 */
export function samplesOf({ source, cluster, nodes, subjects, words, entries, dedicated = nodes[0].name }) {
  const planOf = (targets, ...changes) => ({
    version: 1,
    cluster,
    edits: [{ nodes: targets.map(({ name, uid }) => ({ name, uid })), changes }],
  });
  const hold = { type: 'add', taint: { key: 'hold', effect: 'NoExecute' } };
  const tainted = nodes.filter(({ taints }) => taints.length > 0);
  const opening = planOf(
    tainted,
    ...[...new Set(tainted.flatMap(({ taints }) => taints.map(({ key }) => key)))].map((key) => ({
      type: 'remove',
      key,
    })),
  );
  const halves = [0, 1].map((half) => nodes.filter((_, index) => index % 2 === half));
  const plans = [opening, ...halves.map((half) => planOf(half, hold))];
  const withPlans = (...bodies) => bodies.flatMap((body) => [body, { ...body, plan: plans[1] }]);
  const names = halves.map((half) => half.map(({ name }) => name));
  const scenarios = names.flatMap((some) => ['drain', 'lose'].map((action) => ({ action, nodes: some })));
  const texts = words.map((text) => ({ text }));
  const namespaces = [...new Set(subjects.map(({ namespace }) => namespace))].map((namespace) => ({
    namespace,
  }));
  const filters = [{}, ...texts, ...namespaces];
  const rows = subjects.map(({ kind, namespace, name }) => `${kind}/${namespace}/${name}`);
  const taints = new Set(
    tainted.flatMap((node) =>
      node.taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`),
    ),
  );
  const poolChange = [{ id: 'none', changes: [hold] }];
  const one = [{}];
  const post = {
    pending: withPlans(...filters),
    explain: withPlans(...subjects),
    findings: withPlans({ limit: 500 }, ...texts),
    search: texts,
    matrix: [
      ...withPlans(
        ...filters,
        { expand: true, allRules: true },
        { fold: 'namespace' },
        { fold: 'alike', sort: 'alike' },
      ),
      ...texts.map((text) => ({ ...text, textIn: 'any' })),
      ...rows.map((id) => ({ openRows: [id], rows: { anchors: [{ id, index: 0 }] } })),
      { compare: source },
    ],
    'matrix/picture': withPlans(...filters),
    'matrix/attention': withPlans({}),
    'matrix/detail': [
      ...nodes.map(({ name }) => ({ column: `node/${name}`, audit: true })),
      ...rows.map((row) => ({ row, allRules: true, groupBy: 'label:none', column: 'no-label' })),
    ],
    'matrix/values': ['namespace', 'taint', 'label'].map((of) => ({ of })),
    'matrix/csv': [{}, { expand: true, asShown: true }, ...texts],
    'plan/targets': [{ choice: { by: 'all' } }],
    'plan/impact': plans.flatMap((plan) => [{ plan }, { plan, settle: false }]),
    'plan/cure': plans.slice(1).map((plan) => ({ plan })),
    'plan/drain': names.map((some) => ({ nodes: some })),
    'plan/apply': [{ plan: opening }],
    'plan/cancel': [{ id: 'none' }],
    'plan/outcome': [{ key: 'none' }],
    'plan/suggestions': one,
    'plan/nodes': one,
    'what-if': scenarios,
    'what-if/cure': scenarios.filter(({ action }) => action === 'lose'),
    diff: [{ compare: source }],
    'guides/workloads': [{}, ...texts],
    'guides/dedicate': subjects.map((workload) => ({
      workload,
      nodes: [dedicated],
      key: 'ours',
      value: 'yes',
    })),
    'guides/control-plane': one,
    'guides/retire': [{ pool: 'none' }],
    taints: withPlans({}, ...texts),
    'taints/counts': one,
    'taints/detail': [...taints].map((id) => ({ id })),
    'taints/catalogue': one,
    'taints/devices': one,
    'taints/nodes': [{}, ...texts],
    'taints/node-names': one,
    'taints/node': nodes.map(({ name }) => ({ name })),
    pools: one,
    'pools/detail': [{ id: 'none' }],
    'pools/owner-change': poolChange,
    'pools/preview': poolChange,
    'pools/owner-changes': [{ plan: opening }],
  };
  const get = {
    status: one,
    nodes: one,
    pods: [
      {},
      { limit: 1 },
      ...namespaces,
      ...nodes.map(({ name }) => ({ node: name })),
      ...words.map((word) => ({ labelSelector: `team=${word}` })),
    ],
    snapshot: one,
    timeline: [{}, { routine: true }, ...words.map((workload) => ({ workload, routine: true }))],
    'timeline/incidents': one,
    'timeline/entry': entries.map((id) => ({ id })),
    ...Object.fromEntries(
      ['', '/{id}', '/{id}/aftermath', '/{id}/undo', '/{id}/retry'].map((rest) => [`history${rest}`, one]),
    ),
  };
  const below = (method, table) =>
    Object.entries(table).map(([path, samples]) => [`${method} ${SOURCE}/${path}`, samples]);
  return Object.fromEntries([
    ...below('POST', post),
    ...below('GET', get),
    ...['GET /status', 'GET /sources', 'GET /changes', 'POST /uploads', 'DELETE /uploads/{id}'].map((key) => [
      key.replace(' ', ' /api/v1'),
      one,
    ]),
  ]);
}

/** Each operation as `[METHOD path, its scope]`. */
export function operationsOf({ paths }) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [
      `${method.toUpperCase()} ${path}`,
      operation['x-scope'],
    ]),
  );
}

/** Of a stream, the text is its first event. */
export async function send({ origin, token, source }, operation, sample = {}) {
  const [method, path] = operation.split(' ');
  const query = method === 'GET' ? `?${new URLSearchParams(sample)}` : '';
  const response = await fetch(origin + path.replace('{source}', source).replace('{id}', 'none') + query, {
    method,
    body: method === 'POST' ? JSON.stringify(sample) : undefined,
    headers: { authorization: `Bearer ${token}` },
  });
  if (!response.headers.get('content-type').startsWith('text/event-stream'))
    return { status: response.status, text: await response.text() };
  const reader = response.body.getReader();
  const { value } = await reader.read();
  await reader.cancel();
  return { status: response.status, text: Buffer.from(value).toString() };
}

/** What `samplesOf` must know of the cluster, as this client is told it. */
export async function survey(client) {
  const read = async (path, query?) => JSON.parse((await send(client, `GET ${SOURCE}/${path}`, query)).text);
  const { entries } = await read('timeline', { routine: true });
  return {
    source: client.source,
    cluster: (await read('status')).cluster,
    nodes: (await read('nodes')).items,
    entries: entries.items.map(({ id }) => id),
  };
}

/** Every answer of an operation, by its samples. */
export async function walk(client, operation, samples) {
  const answers = [];
  for (const sample of samples) answers.push({ sample, ...(await send(client, operation, sample)) });
  return answers;
}

/** The failures of the server, and the text around each place where `foreign` matches. */
export function faultsIn(answers, foreign) {
  return answers.flatMap(({ status, text }) => {
    if (status >= 500) return [text];
    const at = text.search(foreign);
    return at < 0 ? [] : [text.slice(Math.max(0, at - 100), at + 100)];
  });
}
