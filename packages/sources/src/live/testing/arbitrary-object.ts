import fc from 'fast-check';

const word = fc.stringMatching(/^[a-z]{3,8}$/);
const text = fc.oneof(
  { weight: 12, arbitrary: word },
  fc.constantFrom('', 'naïve "節" \\ 🙂\n', 'x'.repeat(200), 'constructor'),
);
const seconds = fc.integer({ min: 1, max: 4e9 }).map((n) => new Date(n * 1000).toISOString().slice(0, 19));

const LEAVES = {
  text,
  integer: fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer()),
  flag: fc.boolean(),
  time: seconds.map((whole) => `${whole}Z`),
  microTime: fc
    .tuple(seconds, fc.nat(999))
    .map(([whole, millis]) => `${whole}.${String(millis).padStart(3, '0')}000Z`),
  quantity: fc.tuple(fc.integer({ min: 1, max: 999 }), fc.constantFrom('m', '', 'Mi')).map((q) => q.join('')),
  fieldSet: fc.constantFrom(
    { 'f:spec': { 'f:taints': {} } },
    { 'f:spec': { 'f:podCIDR': {}, 'f:unschedulable': {} } },
    { 'f:status': { 'f:images': {} } },
  ),
  intOrText: fc.oneof(fc.nat(3), fc.constantFrom('25%', '100%')),
};

const KEYS = ['cpu', 'memory', 'example.com/a', 'constructor', 'taintmap/note', 'karpenter.sh/do-not-evict'];

/** Values that a shape would read, with zero values and absent fields among them. Few are valid in Kubernetes. */
export function arbitraryOf(shape) {
  if (shape.type === 'list') return fc.array(arbitraryOf(shape.of), { maxLength: 2 });
  if (shape.type === 'map')
    return fc.dictionary(fc.constantFrom(...KEYS), arbitraryOf(shape.of), { maxKeys: 4 });
  if (shape.type !== 'message') return LEAVES[shape.type];
  const members = Object.entries(shape.fields).map(([name, [, member]]) => [
    name,
    fc.option(arbitraryOf(member), { nil: undefined, freq: 8 }),
  ]);
  return fc.record(Object.fromEntries(members));
}

/** The dotted path of every field of a shape. */
export function fieldsOf(shape, prefix = '') {
  if (shape.type === 'list') return fieldsOf(shape.of, prefix);
  if (shape.type !== 'message') return [];
  return Object.entries(shape.fields).flatMap(([name, [, member]]) => [
    prefix + name,
    ...fieldsOf(member, `${prefix}${name}.`),
  ]);
}

/** Whether a value has the field at a dotted path, in any item of the lists on the way. */
export function hasField(value, [name, ...rest]) {
  if (Array.isArray(value)) return value.some((item) => hasField(item, name ? [name, ...rest] : []));
  return value !== undefined && (name === undefined || hasField(value[name], rest));
}
