export const EXIT = { done: 0, failed: 1, couldNotRun: 2, couldNotTell: 3 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export const CHECK_EXIT = { pass: EXIT.done, fail: EXIT.failed, unknown: EXIT.couldNotTell } as const;
