import type { View } from '../../../../cluster/view.ts';
import type { DeviceRequest } from '../../../../model/devices.ts';
import { passesTaints } from '../../../../model/taints/matching.ts';
import { holdersOf, isOffered, type Device } from '../../../devices/inventory.ts';
import type { Selection } from '../../../devices/selection.ts';
import { select } from '../../../devices/selectors.ts';
import { releaseOf, type Release } from '../../../releases.ts';
import { hasCounters, meetsConstraints, type Pick } from './constraints.ts';
import { alternativesOf, type Alternative, type PodClaim } from './pod-claims.ts';

export type Allocation =
  /** The picks of each claim. */
  | { readonly type: 'allocated'; readonly picks: readonly (readonly (Pick & Alternative)[])[] }
  | { readonly type: 'refused' }
  /** The scheduler gives up on the pod, whatever other nodes have. In its words. */
  | { readonly type: 'error'; readonly message: string }
  | { readonly type: 'unknown'; readonly why: string };

const MOST_DEVICES = 32;
/** The scheduler's words after a missing key, which is the only error that is not beyond taintmap. */
const MISSING_KEY_HINT =
  '. consider using CEL optional chaining (.? followed by orValue()) or guarding the check with has() for optional fields';
const REFUSED: Allocation = { type: 'refused' };

/** Ends a search from any depth. */
class Stop {
  readonly outcome: Allocation;

  constructor(outcome: Allocation) {
    this.outcome = outcome;
  }
}

/** Whether the request's class and its own selectors take the device. `owner` names the claim in an error. */
export function selectionOf(
  view: View,
  request: DeviceRequest,
  { id, input }: Device,
  owner = '',
): Selection {
  const { deviceClassName = '', selectors } = request;
  const ofClass = select(view.get('DeviceClass', deviceClassName)?.spec?.selectors, input);
  const result = ofClass === true ? select(selectors, input) : ofClass;
  if (typeof result === 'boolean' || 'beyond' in result) return result;
  const error = releaseOf(view).namesDeviceInError
    ? `${result.error.replace(': ', () => ` on device ${id}: `)}${MISSING_KEY_HINT}`
    : result.error;
  return { error: `${ofClass === true ? owner : `class ${deviceClassName}`}: ${error}` };
}

function titleOf({ stored, name }: PodClaim): string {
  return `claim ${stored ? `${stored.namespace}/${stored.name}` : name}`;
}

interface Option extends Alternative {
  readonly count: number;
  /** For `allocationMode: All`. */
  readonly all?: readonly Device[];
}

/** One request of one claim. */
interface Slot {
  readonly claim: PodClaim;
  readonly picks: (Pick & Alternative)[];
  readonly options: readonly Option[];
}

/** A search with backtracking for the first way to meet every request from one node's devices. */
class Search {
  readonly #view: View;
  readonly #release: Release;
  readonly #devices: readonly Device[];
  readonly #slots: Slot[] = [];
  readonly #taken: Device[] = [];
  readonly #leaked: Device[] = [];
  /** What "all" took and did not give back. Those stay in use, and still bind their claim's constraints. */
  readonly #kept: (Pick & { readonly claim: PodClaim })[] = [];
  /** As the scheduler does. Only where counters or devices can leak does the order change the answer. */
  #triesEveryOrder: boolean;
  #steps: number;

  constructor(view: View, devices: readonly Device[], steps: number) {
    this.#view = view;
    this.#release = releaseOf(view);
    this.#devices = devices;
    this.#triesEveryOrder =
      this.#release.leaksCounters && devices.some(({ input }) => input.fields.consumesCounters);
    this.#steps = steps;
  }

  run(claims: readonly PodClaim[]): Allocation {
    const picks = claims.map((claim) => {
      const own: Slot['picks'] = [];
      const requests = alternativesOf(claim.spec).map((each) => this.#optionsOf(claim, each));
      const least = requests.reduce(
        (sum, options) => sum + Math.min(...options.map(({ count }) => count)),
        0,
      );
      if (least > MOST_DEVICES)
        fail(
          `${titleOf(claim)}: number of requested devices ${least} exceeds the claim limit of ${MOST_DEVICES}`,
        );
      for (const options of requests) this.#slots.push({ claim, picks: own, options });
      return own;
    });
    return this.#fill(0) ? { type: 'allocated', picks } : REFUSED;
  }

  #optionsOf(claim: PodClaim, alternatives: readonly Alternative[]): Option[] {
    const options: Option[] = [];
    for (const { path, request } of alternatives) {
      if (request.allocationMode !== 'All') {
        options.push({ path, request, count: request.count ?? 1 });
        continue;
      }
      const wanted = this.#release.holdsAllToItsClass ? request : { ...request, deviceClassName: undefined };
      const selected = this.#devices.filter((device) => {
        const { driver, name, isIncomplete, hasOlderSlices, duplicate } = device.pool;
        if (hasOlderSlices && !this.#release.dropsOlderSlices)
          giveUp(
            `pool ${driver}/${name} has an outdated slice, so chance decides whether all of it can be had`,
          );
        if (isIncomplete || duplicate !== undefined) {
          const state = `resource pool ${driver}/${name} is currently ${isIncomplete ? 'being updated' : 'invalid'}`;
          fail(`${titleOf(claim)}, request ${request.name}: asks for all devices, but ${state}`);
        }
        // The scheduler files the second alternative's matches under the first's key, and so reuses those.
        const former =
          options.length === 1 && !this.#release.keepsAlternativeOfAll ? options[0]?.all : undefined;
        return former?.includes(device) ?? this.#selects(claim, wanted, device);
      });
      options.push({ path, request, count: selected.length, all: selected });
      if (!this.#release.returnsDevicesOfAll) this.#triesEveryOrder = true;
    }
    return options;
  }

  #selects(claim: PodClaim, request: DeviceRequest, device: Device): boolean {
    const result = selectionOf(this.#view, request, device, titleOf(claim));
    if (typeof result !== 'boolean') return 'error' in result ? fail(result.error) : giveUp(result.beyond);
    if (result && device.doubt !== undefined) giveUp(device.doubt);
    if (result && (device.input.fields.allowMultipleAllocations ?? request.capacity))
      giveUp('shares of the capacity of a device are not modelled');
    return result;
  }

  readonly #isInUse = (device: Device): boolean =>
    this.#taken.includes(device) ||
    this.#kept.some((each) => each.device === device) ||
    holdersOf(this.#view)[device.index] !== undefined;

  #isFree({ picks }: Slot, { request }: Option, device: Device): boolean {
    if (request.adminAccess) return !picks.some((pick) => pick.device === device);
    // A device that can be shared may have room left.
    return device.input.fields.allowMultipleAllocations ?? !this.#isInUse(device);
  }

  #step(): void {
    if (--this.#steps < 0) giveUp('there are too many ways to combine the devices');
  }

  /** The scheduler draws a device's counters first, and does not return them if a taint or a constraint refuses it. */
  #admits({ claim, picks }: Slot, { path, request, all }: Option, device: Device): boolean {
    const draws = device.input.fields.consumesCounters !== undefined;
    if (draws) this.#step();
    if (!hasCounters(device, this.#isInUse, this.#leaked)) return false;
    if (passesTaints(request.tolerations ?? [], device.taints)) {
      const bound =
        this.#kept.length > 0 ? [...picks, ...this.#kept.filter((each) => each.claim === claim)] : picks;
      if (meetsConstraints(claim.spec, bound, { path, device })) return true;
      if (all)
        fail(
          `${titleOf(claim)}, request ${request.name}: cannot add device ${device.id} because a claim constraint would not be satisfied`,
        );
    }
    if (draws && this.#release.leaksCounters) this.#leaked.push(device);
    return false;
  }

  /** Takes the device, and gives it back unless the rest can then be met. */
  #take({ picks }: Slot, { path, request }: Option, device: Device, rest: () => boolean): boolean {
    picks.push({ path, request, device });
    this.#taken.push(device);
    if (rest()) return true;
    picks.pop();
    this.#taken.pop();
    return false;
  }

  #fill(at: number): boolean {
    const slot = this.#slots[at];
    return !slot || slot.options.some((option) => this.#next(at, option, 0, 0));
  }

  #nextOfAll(at: number, option: Option, have: number, device: Device): boolean {
    const slot = this.#slots[at] as Slot;
    const { refusesAllWhereOneIsHeld, refusesAllOfNone, returnsDevicesOfAll, keepsAlternativeOfAll } =
      this.#release;
    // Older schedulers go on as if they had been working on the first alternative.
    const next = keepsAlternativeOfAll ? option : (slot.options[0] ?? option);
    const rest = (): boolean => this.#next(at, next, have + 1, 0);
    const isGiven = this.#isFree(slot, option, device) && this.#admits(slot, option, device);
    if (isGiven ? this.#take(slot, option, device, rest) : !refusesAllWhereOneIsHeld && rest()) return true;
    // The oldest do not go back to try other devices for the earlier requests.
    if (!refusesAllWhereOneIsHeld) fail('stop allocation');
    if (!isGiven && !refusesAllOfNone) throw new Stop(REFUSED);
    if (isGiven && !returnsDevicesOfAll) this.#kept.push({ claim: slot.claim, path: option.path, device });
    return false;
  }

  /** `have` of the option's devices are picked, and the next is sought from `from` on. */
  #next(at: number, option: Option, have: number, from: number): boolean {
    const slot = this.#slots[at] as Slot;
    const { claim, picks } = slot;
    const { request, count, all } = option;
    this.#step();
    if (all?.length === 0 && this.#release.refusesAllOfNone) return false;
    if (have >= count) return this.#fill(at + 1);
    if (picks.length + count - have > MOST_DEVICES) return false;
    if (all) return this.#nextOfAll(at, option, have, all[have] as Device);
    const isCandidate = (device: Device): boolean => {
      const { name, duplicate } = device.pool;
      if (!isOffered(this.#view, device)) return false;
      if (duplicate !== undefined) fail(`pool ${name} is invalid: duplicate device name ${duplicate}`);
      return this.#isFree(slot, option, device) && this.#selects(claim, request, device);
    };
    for (let index = from; index < this.#devices.length; index++) {
      const device = this.#devices[index] as Device;
      if (!isCandidate(device) || !this.#admits(slot, option, device)) continue;
      const after = this.#triesEveryOrder ? 0 : index + 1;
      if (this.#take(slot, option, device, () => this.#next(at, option, have + 1, after))) return true;
      if (this.#triesEveryOrder) continue;
      // With too few left, no other choice of this one helps.
      const left = this.#devices.slice(after).filter(isCandidate);
      if (left.filter(({ taints }) => passesTaints(request.tolerations ?? [], taints)).length < count - have)
        return false;
    }
    return false;
  }
}

function fail(message: string): never {
  throw new Stop({ type: 'error', message });
}

function giveUp(why: string): never {
  throw new Stop({ type: 'unknown', why });
}

export function allocate(
  view: View,
  claims: readonly PodClaim[],
  devices: readonly Device[],
  steps: number,
): Allocation {
  try {
    return new Search(view, devices, steps).run(claims);
  } catch (error) {
    if (error instanceof Stop) return error.outcome;
    throw error;
  }
}
