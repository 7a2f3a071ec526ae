import { qualified, type ClaimSpec } from '../../../../model/devices.ts';
import { parseMillis } from '../../../../model/quantity.ts';
import type { Device } from '../../../devices/inventory.ts';

/** A device that is given to one of a claim's requests. */
export interface Pick {
  readonly path: string;
  readonly device: Device;
}

function attributeOf({ input: { driver, fields } }: Device, name: string): string | undefined {
  const found = Object.entries(fields.attributes ?? {}).find(([key]) => qualified(driver, key) === name);
  return found && JSON.stringify(found[1]);
}

/** Whether a claim's constraints let a device join those that it has. */
export function meetsConstraints({ devices }: ClaimSpec, picks: readonly Pick[], next: Pick): boolean {
  return (devices?.constraints ?? []).every(({ requests, matchAttribute, distinctAttribute }) => {
    const isBound = ({ path }: Pick): boolean =>
      requests?.some((name) => path === name || path.startsWith(`${name}/`)) ?? true;
    if (!isBound(next)) return true;
    const name = matchAttribute ?? distinctAttribute ?? '';
    const value = attributeOf(next.device, name);
    const mustMatch = matchAttribute !== undefined;
    return (
      value !== undefined &&
      picks.filter(isBound).every(({ device }) => (attributeOf(device, name) === value) === mustMatch)
    );
  });
}

function millis(amount: { readonly value?: string } | undefined): bigint {
  return parseMillis(amount?.value ?? '0') ?? 0n;
}

/** The partitions of one card draw on shared counters, so one in use can rule out another. */
export function hasCounters(
  device: Device,
  isInUse: (other: Device) => boolean,
  leaked: readonly Device[],
): boolean {
  const { pool, input } = device;
  if (!input.fields.consumesCounters) return true;
  const sets = pool.slices.flatMap(({ spec }) => spec?.sharedCounters ?? []);
  const draws = [
    device,
    ...pool.devices.filter(isInUse),
    ...leaked.filter((other) => other.pool === pool),
  ].flatMap((other) => other.input.fields.consumesCounters ?? []);
  return input.fields.consumesCounters.every(({ counterSet, counters = {} }) =>
    Object.keys(counters).every(
      (counter) =>
        draws.reduce(
          (sum, draw) => sum + (draw.counterSet === counterSet ? millis(draw.counters?.[counter]) : 0n),
          0n,
        ) <= millis(sets.find(({ name }) => name === counterSet)?.counters?.[counter]),
    ),
  );
}
