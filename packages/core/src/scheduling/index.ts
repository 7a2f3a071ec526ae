export * from './blocker.ts';
export * from './judge.ts';
export * from './matching-pods.ts';
