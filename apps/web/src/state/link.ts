/** Raised only if a parameter ever has to change its meaning. A link without one is of the first version. */
const LINK_VERSION = 1;

/** Without the fragment, which is where a token would be. */
export function linkToView(): string {
  const search = new URLSearchParams(location.search);
  search.set('v', String(LINK_VERSION));
  return `${location.origin}${location.pathname}?${search.toString()}`;
}

export function isFromNewerVersion(version: string | undefined): boolean {
  return Number(version) > LINK_VERSION;
}
