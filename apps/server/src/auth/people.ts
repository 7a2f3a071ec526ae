import { UserError } from '@taintmap/core';
import type { Person, Reviewer, Source } from '@taintmap/sources';
import { LRUCache } from 'lru-cache';
import type { Log } from '../log.ts';
import { candidatesIn, likeliestFirst, ownGroupsOf, type Candidate } from './likely-namespaces.ts';
import { ReviewPace, type Urgency } from './review-pace.ts';
import { Rights } from './rights.ts';

const TICK_MS = 2000;
const CANDIDATES_KEPT_MS = 10_000;
const COMPLAINT_MS = 60_000;

interface Known {
  readonly person: Person;
  readonly rights: Rights;
}

/** Everyone who has signed in lately, and the one queue through which all their reviews pass. */
export class People {
  readonly #source: Source;
  readonly #reviewer: Reviewer;
  readonly #log: Log;
  readonly #pace = new ReviewPace();
  readonly #known = new LRUCache<string, Known>({ max: 2000, ttl: 12 * 3_600_000, updateAgeOnGet: true });
  #candidates:
    { readonly list: readonly Candidate[]; readonly namespaces: object; readonly readAt: number } | undefined;
  #complainedAt = -Infinity;

  constructor(source: Source, reviewer: Reviewer, log: Log, stopping: AbortSignal) {
    this.#source = source;
    this.#reviewer = reviewer;
    this.#log = log;
    const timer = setInterval(() => this.#known.forEach(({ rights }) => rights.keepUp()), TICK_MS).unref();
    stopping.addEventListener('abort', () => clearInterval(timer));
  }

  /** A kept connection may have been closed by the other side, so one failure is not yet taken for an answer. */
  async #review<T>(urgency: Urgency, review: () => Promise<T>): Promise<T> {
    try {
      return await this.#pace.run(urgency, review).catch(() => this.#pace.run(urgency, review));
    } catch (error) {
      if (error instanceof UserError && Date.now() - this.#complainedAt > COMPLAINT_MS) {
        this.#complainedAt = Date.now();
        this.#log('warn', `A review failed, so nothing is shown. ${error.message}`, { next: error.next });
      }
      throw error;
    }
  }

  whoHolds(token: string): Promise<Person | undefined> {
    return this.#review('asked', () => this.#reviewer.whoHolds(token));
  }

  /** An authorizer may read any part of an identity, so only those that agree in all of it share rights. */
  rightsOf(person: Person): Rights {
    const key = JSON.stringify([person.username, person.uid, person.groups.toSorted(), person.extra]);
    const known = this.#known.get(key);
    if (known) return known.rights;
    const rights = new Rights({
      mayListPods: (namespace, urgency) =>
        this.#review(urgency, () => this.#reviewer.mayListPods(person, namespace)),
      guesses: (granted) => {
        const candidates = this.#readCandidates();
        return candidates && likeliestFirst(candidates, person, granted, this.#heldByPeersOf(person));
      },
    });
    this.#known.set(key, { person, rights });
    return rights;
  }

  #readCandidates(): readonly Candidate[] | undefined {
    const view = this.#source.view();
    if (!this.#source.status().ready || view.coverage('Namespace').state === 'loading') return undefined;
    // A namespace that was just made must not be missed. What each one holds only decides the order.
    const namespaces = view.all('Namespace');
    if (
      this.#candidates?.namespaces !== namespaces ||
      Date.now() - this.#candidates.readAt > CANDIDATES_KEPT_MS
    )
      this.#candidates = { list: candidatesIn(view), namespaces, readAt: Date.now() };
    return this.#candidates.list;
  }

  /** The same user with another token, and those who are in just the same groups. */
  #heldByPeersOf(person: Person): Set<string> {
    const groupsOf = (someone: Person): string => ownGroupsOf(someone).toSorted().join('\n');
    const groups = groupsOf(person);
    const held = new Set<string>();
    for (const { person: other, rights } of this.#known.values()) {
      if (other.username === person.username || (groups !== '' && groupsOf(other) === groups))
        for (const name of rights.lastGranted) held.add(name);
    }
    return held;
  }
}
