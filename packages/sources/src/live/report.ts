import { COMPLETE, KINDS, listed, UserError, type Coverage, type Kind } from '@taintmap/core';
import type { Freshness, Problem } from '../source.ts';
import type { Target } from './kubeconfig/target.ts';
import { isEssential } from './sync/collection.ts';
import type { KindState } from './sync/kind-sync.ts';

/** What the state of each kind means for the source as a whole. */
export interface Report {
  readonly freshness: Freshness;
  readonly ready: boolean;
  /** Every kind is read or known to be out of reach. */
  readonly isSettled: boolean;
  readonly failure: UserError | undefined;
  readonly coverage: ReadonlyMap<Kind, Coverage>;
  readonly notices: readonly string[];
}

const MOST_NAMED = 12;

/** As RBAC and `kubectl auth can-i` name it. */
function resourceOf({ kind }: KindState): string {
  const { resource, group } = KINDS[kind];
  return group ? `${resource}.${group}` : resource;
}

function problemOf({ code, message, next }: UserError): Problem {
  return { code, message, next };
}

function isForbidden({ isLoaded, namespaces }: KindState): boolean {
  return isLoaded && namespaces?.length === 0;
}

function coverageOf(state: KindState, isStale: boolean): Coverage {
  const { isLoaded, namespaces, trouble } = state;
  const cause = trouble?.isPersistent ? trouble.error.message.replace(/\.$/, '') : undefined;
  if (!isLoaded)
    return cause ? { state: 'unknown', reason: `they could not be read (${cause})` } : { state: 'loading' };
  // While the whole source is stale, it answers as of that time.
  if (cause && !isStale) return { state: 'partial', reason: `they could not be kept up to date (${cause})` };
  if (!namespaces) return COMPLETE;
  const reason = `you have no permission to list ${resourceOf(state)}`;
  if (namespaces.length === 0) return { state: 'unknown', reason };
  return { state: 'partial', reason: `${reason} outside ${listed(namespaces)}`, namespaces };
}

function essentialNotice(state: KindState): string[] {
  const { namespaces, isLoaded } = state;
  const resource = resourceOf(state);
  if (!namespaces || !isLoaded) return [];
  const shown =
    namespaces.length > 0
      ? `Only the ${resource} in ${listed(namespaces)} are shown`
      : `No ${resource} are shown`;
  return [`${shown}: the permission to list ${resource} in the whole cluster is missing.`];
}

function noticesOf(states: readonly KindState[], isSettled: boolean, isStale: boolean): string[] {
  const notices = states.filter(({ kind }) => isEssential(kind)).flatMap(essentialNotice);
  // These name several kinds, and are held back until they can name them all.
  if (!isSettled) return notices;
  const optional = states.filter(({ kind }) => !isEssential(kind));
  const namesOf = (some: readonly KindState[]): string => listed(some.map(resourceOf), MOST_NAMED);
  const narrow = optional.filter(({ kind, namespaces }) => namespaces && !KINDS[kind].only);
  const polled = states.filter(({ isPolling }) => isPolling);
  const failing = isStale ? [] : optional.filter(({ trouble }) => trouble?.isPersistent);
  if (narrow.length > 0) {
    notices.push(
      `The permission to list ${namesOf(narrow)} in the whole cluster is missing. ` +
        'Rules that need what could not be read are marked as not checked.',
    );
  }
  if (polled.length > 0)
    notices.push(
      `The permission to watch ${namesOf(polled)} is missing, so changes show only at the next poll.`,
    );
  if (failing.length > 0)
    notices.push(`Could not read ${namesOf(failing)}. ${failing[0]?.trouble?.error.message}`);
  return notices;
}

function failureOf(essentials: readonly KindState[], target: Target): UserError | undefined {
  const persistent = essentials.find(({ isLoaded, trouble }) => !isLoaded && trouble?.isPersistent);
  if (persistent || essentials.length === 0 || !essentials.every(isForbidden))
    return persistent?.trouble?.error;
  const resources = essentials.map(resourceOf);
  return new UserError(
    'forbidden',
    `The user of context "${target.context}" is forbidden to list ${resources.join(' or ')} at ${target.server}.`,
    `Ask a cluster administrator for the permission to list and watch ${listed(resources)}. ` +
      'If you may read only some namespaces, give each a context in the kubeconfig.',
  );
}

export function reportOf(states: readonly KindState[], target: Target): Report {
  const essentials = states.filter(({ kind }) => isEssential(kind));
  const ready = essentials.every(({ isLoaded }) => isLoaded);
  const failure = failureOf(essentials, target);
  const troubles = essentials.flatMap(({ trouble }) => trouble ?? []).toSorted((a, b) => a.since - b.since);
  const [first] = troubles;
  let freshness: Freshness = { state: ready ? 'live' : 'loading' };
  if (failure) freshness = { state: 'failed', problem: problemOf(failure) };
  else if (ready && first)
    freshness = { state: 'stale', since: first.since, problem: problemOf(first.error) };
  const isStale = first !== undefined;
  const isSettled = ready && states.every(({ isLoaded, trouble }) => isLoaded || trouble?.isPersistent);
  return {
    freshness,
    ready,
    isSettled,
    failure,
    coverage: new Map(states.map((state) => [state.kind, coverageOf(state, isStale)])),
    notices: failure ? [] : noticesOf(states, isSettled, isStale),
  };
}
