/** How much of one kind a source has read. A rule whose input is not complete rules out no node. */
export type Coverage =
  /** Everything, which may be nothing: a custom resource that is not installed is complete. */
  | { readonly state: 'complete' }
  | { readonly state: 'loading' }
  /** Some objects may be missing. With `namespaces`, those namespaces are complete. */
  | { readonly state: 'partial'; readonly reason: string; readonly namespaces?: readonly string[] }
  /** Nothing was read. The reason names the missing permission, where that is the cause. */
  | { readonly state: 'unknown'; readonly reason: string };

export const COMPLETE: Coverage = { state: 'complete' };

export const NOT_READ: Coverage = { state: 'unknown', reason: 'they were not read' };

/** The cluster that the files came from may well have none. A snapshot stores the reason, so it tells this one apart. */
export const NOT_GIVEN = { state: 'unknown', reason: 'the files hold none' } as const satisfies Coverage;

/** Why a kind is not complete, to follow a colon. */
export function coverageGap(coverage: Coverage): string | undefined {
  if (coverage.state === 'complete') return undefined;
  return coverage.state === 'loading' ? 'they are still loading' : coverage.reason;
}
