export * from './apply-changes.ts';
export * from './node-changes.ts';
export * from './plan.ts';
export * from './taint-command.ts';
export * from './taint-spec.ts';
export * from './with-plan.ts';
