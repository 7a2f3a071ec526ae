export * from './blocker.ts';
export * from './judge.ts';
export * from './node-load.ts';
export * from './matching-pods.ts';
