export * from './objects.ts';
export * from './pool-owners.ts';
