import { compareText } from '../../base/compare.ts';
import { groupsOf } from '../../base/grouping.ts';
import { NONE } from '../../base/intern.ts';
import { memoize } from '../../base/memoize.ts';
import { layersOf } from '../../cluster/overlay.ts';
import type { View } from '../../cluster/view.ts';
import { deviceId, resultsOf, type Claim, type DeviceFields } from '../../model/devices.ts';
import type { Node, Plain, Pod } from '../../model/records.ts';
import { matchesTerm } from '../../model/selectors/node-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { releaseOf } from '../releases.ts';
import type { SelectorInput } from './selection.ts';
import { select } from './selectors.ts';

type Slice = Plain<'ResourceSlice'>;
type Rule = Plain<'DeviceTaintRule'>;
type Table<T> = ReadonlyMap<string, T>;
type Reach = Pick<DeviceFields, 'nodeName' | 'nodeSelector' | 'allNodes'>;

export interface DeviceTaint extends Taint {
  /** The DeviceTaintRule that sets it. Absent where the driver does. */
  readonly rule?: string;
}

export interface Device {
  readonly id: string;
  /** Its place in the inventory. */
  readonly index: number;
  readonly name: string;
  readonly pool: DevicePool;
  readonly input: SelectorInput;
  /** Which nodes can use it. */
  readonly reach: Reach;
  readonly taints: readonly DeviceTaint[];
  /** Why it cannot be told whether a rule taints it. */
  readonly doubt: string | undefined;
}

/** The slices of a pool's newest generation. */
export interface DevicePool {
  readonly driver: string;
  readonly name: string;
  readonly slices: readonly Slice[];
  readonly isIncomplete: boolean;
  readonly hasOlderSlices: boolean;
  readonly devices: readonly Device[];
  /** A name that two of its devices have. */
  readonly duplicate: string | undefined;
}

export interface Inventory {
  /** In the order in which they are tried. */
  readonly devices: readonly Device[];
  readonly byId: Table<Device>;
  readonly on: (node: Node) => readonly Device[];
}

const inputsOf = memoize(({ spec: { driver = '', devices = [] } = {} }: Slice): SelectorInput[] =>
  devices.map((fields) => ({ driver, fields })),
);

/** A rule with no selector taints nothing, and one with an empty selector everything. */
function taintsOf(
  input: SelectorInput,
  pool: string,
  rules: readonly Rule[],
  classes: Table<Plain<'DeviceClass'>>,
): Pick<Device, 'taints' | 'doubt'> {
  let taints: readonly DeviceTaint[] = input.fields.taints ?? NONE;
  let doubt: string | undefined;
  for (const { name, spec: { deviceSelector: wanted, taint } = {} } of rules) {
    if (!wanted || !taint || (wanted.device ?? input.fields.name) !== input.fields.name) continue;
    if ((wanted.driver ?? input.driver) !== input.driver || (wanted.pool ?? pool) !== pool) continue;
    const deviceClass = classes.get(wanted.deviceClassName ?? '');
    if (wanted.deviceClassName !== undefined && !deviceClass) continue;
    const result = select([...(deviceClass?.spec?.selectors ?? []), ...(wanted.selectors ?? [])], input);
    if (result === true) taints = [...taints, { ...taint, rule: name }];
    else if (result !== false && 'beyond' in result) doubt = `in DeviceTaintRule ${name}, ${result.beyond}`;
  }
  return { taints, doubt };
}

function poolOf(
  all: readonly Slice[],
  rules: readonly Rule[],
  classes: Table<Plain<'DeviceClass'>>,
  firstIndex: number,
): DevicePool {
  const newest = Math.max(...all.map(({ spec }) => spec?.pool?.generation ?? 0));
  const slices = all.filter(({ spec }) => (spec?.pool?.generation ?? 0) === newest);
  const { driver = '', pool: { name = '', resourceSliceCount = slices.length } = {} } = slices[0]?.spec ?? {};
  const names = new Set<string | undefined>();
  const repeated = slices.flatMap(inputsOf).find(({ fields }) => names.size === names.add(fields.name).size);
  const devices: Device[] = [];
  const isIncomplete = slices.length !== resourceSliceCount;
  const hasOlderSlices = slices.length < all.length;
  const pool = {
    driver,
    name,
    slices,
    devices,
    isIncomplete,
    hasOlderSlices,
    duplicate: repeated?.fields.name,
  };
  for (const slice of slices) {
    for (const input of inputsOf(slice)) {
      const { name: device = '' } = input.fields;
      const reach = slice.spec?.perDeviceNodeSelection ? input.fields : (slice.spec ?? {});
      const id = deviceId({ driver, pool: name, device });
      devices.push({
        id,
        index: firstIndex + devices.length,
        name: device,
        pool,
        input,
        reach,
        ...taintsOf(input, name, rules, classes),
      });
    }
  }
  return pool;
}

/** Later schedulers pass over a pool that lacks slices, or names a device twice. */
export function isOffered(view: View, { pool }: Device): boolean {
  return !(pool.isIncomplete || pool.duplicate !== undefined) || !releaseOf(view).skipsUnsoundPools;
}

export function reaches({ nodeName, nodeSelector, allNodes }: Reach, node: Node): boolean {
  if (nodeName !== undefined) return nodeName === node.name;
  return allNodes ?? nodeSelector?.nodeSelectorTerms?.some((term) => matchesTerm(term, node)) ?? false;
}

function build(slices: Table<Slice>, rules: Table<Rule>, classes: Table<Plain<'DeviceClass'>>): Inventory {
  const byName = (a: Plain, b: Plain): number => compareText(a.name, b.name);
  const sorted = [...rules.values()].toSorted(byName);
  const pools = groupsOf(
    [...slices.values()].toSorted(byName),
    ({ spec }) => `${spec?.driver}/${spec?.pool?.name}`,
  );
  const devices: Device[] = [];
  for (const members of pools) devices.push(...poolOf(members, sorted, classes, devices.length).devices);
  const local = new Map(
    groupsOf(devices, ({ reach }) => reach.nodeName).map((members) => [members[0].reach.nodeName, members]),
  );
  return {
    devices,
    byId: new Map(devices.map((device) => [device.id, device])),
    on: memoize((node: Node) => {
      const own = local.get(node.name) ?? NONE;
      const shared = local.get(undefined)?.filter(({ reach }) => reaches(reach, node)) ?? NONE;
      return shared.length > 0 ? [...own, ...shared] : own;
    }),
  };
}

const inventories = memoize((slices: Table<Slice>) =>
  memoize((rules: Table<Rule>) =>
    memoize((classes: Table<Plain<'DeviceClass'>>) => build(slices, rules, classes)),
  ),
);

/** Every published device, with the taints of its driver and of rules. */
export function inventoryOf(view: View): Inventory {
  return inventories(view.all('ResourceSlice'))(view.all('DeviceTaintRule'))(view.all('DeviceClass'));
}

/** A simulation asks again after each binding, so what a claim holds is looked up only once. */
const holdersIn = memoize(({ devices, byId }: Inventory) => {
  const heldBy = memoize((claim: Claim): number[] =>
    resultsOf(claim).flatMap((result) =>
      result.adminAccess ? [] : (byId.get(deviceId(result))?.index ?? []),
    ),
  );
  const holdersUnder = memoize((claims: Table<Claim>): readonly (Claim | undefined)[] => {
    const [below = claims, changes] = layersOf(claims);
    const holders: (Claim | undefined)[] = changes
      ? holdersUnder(below).slice()
      : devices.map(() => undefined);
    for (const former of [...(changes?.keys() ?? [])].flatMap((key) => below.get(key) ?? []))
      for (const index of heldBy(former)) if (holders[index] === former) holders[index] = undefined;
    for (const claim of (changes ?? below).values())
      for (const index of heldBy(claim)) holders[index] = claim;
    return holders;
  });
  return holdersUnder;
});

/** The claim that holds each device, by the device's index. Admin access holds none. */
export function holdersOf(view: View): readonly (Claim | undefined)[] {
  return holdersIn(inventoryOf(view))(view.all('ResourceClaim'));
}

/** The bound pods for which a claim on the device is reserved. */
export function podsHolding(view: View, { namespace, status }: Claim, { reach }: Device): Pod[] {
  const names = (status?.reservedFor ?? []).flatMap(({ resource, name }) =>
    resource === 'pods' ? (name ?? []) : [],
  );
  const near =
    reach.nodeName === undefined
      ? names.flatMap((name) => view.pod(namespace, name) ?? [])
      : view.podsOn(reach.nodeName);
  return near.filter(
    (pod) => pod.namespace === namespace && pod.nodeName !== undefined && names.includes(pod.name),
  );
}

export function usersOf(view: View, device: Device): Pod[] {
  const claim = holdersOf(view)[device.index];
  return claim ? podsHolding(view, claim, device) : [];
}
