export { checkOf } from './check.ts';
export { mayEvictUnseen } from './confirmation.ts';
export { cureOf } from './cure.ts';
export { immediateImpactOf, impactOf, type Impact } from './impact.ts';
