export * from './objects.ts';
export * from './pool-owners.ts';
export * from './plans.ts';
