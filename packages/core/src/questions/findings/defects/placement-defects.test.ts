import { expect, it } from 'vitest';
import { defectsOf, formatPath } from './index.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const sized = (resources) => ({ containers: [{ name: 'a', resources }] });
const needing = (required) => ({ affinity: { nodeAffinity: { [REQUIRED]: required } } });
const term = (operator, values) => ({
  nodeSelectorTerms: [{ matchExpressions: [{ key: 'a', operator, values }] }],
});
const TERM = `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[0].matchExpressions[0]`;
const pathsOf = (spec) => defectsOf('Pod', { spec }).map(({ path }) => formatPath(path));

it.each([
  ['a boolean in a node selector', { nodeSelector: { gpu: true } }, 'nodeSelector.gpu'],
  ['a list for a node selector', { nodeSelector: [{ gpu: 'a' }] }, 'nodeSelector'],
  ['terms without nodeSelectorTerms', needing([{}]), `affinity.nodeAffinity.${REQUIRED}`],
  ['an operator in lower case', needing(term('in', ['b'])), `${TERM}.operator`],
  ['a number among the values', needing(term('Gt', [4])), `${TERM}.values[0]`],
  [
    'a unit that does not exist',
    sized({ limits: { memory: '1GB' } }),
    'containers[0].resources.limits.memory',
  ],
  [
    'a request above its limit',
    sized({ requests: { cpu: 0.5 }, limits: { cpu: '100m' } }),
    'containers[0].resources.requests.cpu',
  ],
  ['one spread constraint that is no list', { topologySpreadConstraints: {} }, 'topologySpreadConstraints'],
])('refuses %s', (_, spec, path) => {
  expect(pathsOf(spec)).toEqual([`spec.${path}`]);
});

it.each([
  ['the nulls that charts leave', { nodeSelector: { a: null }, affinity: null, ...sized(null) }],
  ['numbers as quantities', sized({ requests: { cpu: 0.5, memory: 1e9 }, limits: { cpu: '500m' } })],
  ['a comparison', needing(term('Gt', ['4']))],
  ['a field that is named like a method', { constructor: 1 }],
])('accepts %s', (_, spec) => {
  expect(pathsOf(spec)).toEqual([]);
});
