export * from './agent-state.ts';
export * from './category.ts';
export * from './known-taint.ts';
export * from './lookup.ts';
export * from './reconcile.ts';
export * from './taint-age.ts';
