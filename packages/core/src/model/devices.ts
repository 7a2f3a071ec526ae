import type { Plain } from './records.ts';
import type * as shapes from './shapes/devices.ts';
import type { Read } from './shapes/shape.ts';

export type Claim = Plain<'ResourceClaim'>;
export type ClaimSpec = NonNullable<Claim['spec']>;
export type DeviceFields = Read<typeof shapes.device>;
export type AllocationResult = Read<typeof shapes.allocationResult>;
/** A request's `exactly`, or one of its `firstAvailable`. */
export type DeviceRequest = Read<typeof shapes.subRequest>;
export type DeviceSelectors = DeviceRequest['selectors'];

/** As the scheduler writes it. Unique in a cluster. */
export function deviceId({ driver = '', pool = '', device = '' }: AllocationResult): string {
  return `${driver}/${pool}/${device}`;
}

export function resultsOf({ status }: Claim): readonly AllocationResult[] {
  return status?.allocation?.devices?.results ?? [];
}

/** An attribute's or a capacity's name belongs to the driver's domain, unless it has another. */
export function qualified(driver: string, name: string): string {
  return name.includes('/') ? name : `${driver}/${name}`;
}
