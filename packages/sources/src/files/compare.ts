import { ALL_KINDS, type Question, type View } from '@taintmap/core';
import { compareLaidOver, compareSources, type Comparison } from '@taintmap/core/diff';
import type { Source } from '../source.ts';
import { asApplied, overlay } from './lay-files-over.ts';

/** A Node's manifest has no status. */
function isCluster(view: View): boolean {
  return view.settings.source !== 'files' || view.nodes.some(({ allocatable }) => allocatable);
}

/** Files that are no cluster themselves are laid over the one that is. */
export function compareOpened(old: View, next: View): Question<Comparison> {
  if (isCluster(next) || !isCluster(old)) return compareSources(old, next);
  const objects = ALL_KINDS.flatMap((kind) => [...next.all(kind as Parameters<View['all']>[0]).values()]);
  const records = [...next.nodes, ...next.controllers.values(), ...next.pods(), ...objects];
  return compareLaidOver(old, overlay(old, records.map(asApplied)));
}

/** What was skipped belongs in the answer itself, since a review comment is read without the log. */
export function withSkippedFiles(comparison: Comparison, sources: readonly Source[]): Comparison {
  const skipped = sources.flatMap(({ skippedFiles = [] }) => skippedFiles);
  const reasons = (isGrave: boolean): string[] =>
    skipped.filter(({ mayHoldWorkload }) => mayHoldWorkload === isGrave).map(({ reason }) => reason);
  const { doubts, notes } = comparison;
  return { ...comparison, doubts: [...reasons(true), ...doubts], notes: [...notes, ...reasons(false)] };
}
