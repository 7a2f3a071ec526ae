import { UserError } from '@taintmap/core';
import { assertValidPlan, type Plan } from '@taintmap/core/plan';
import type { ClusterIdentity, NodeWriter, Source } from '../source.ts';

export function writerOf(source: Source): NodeWriter {
  if (source.writer) return source.writer;
  throw new UserError(
    'read-only',
    'Files cannot be edited.',
    'Preview the edit, or open the cluster that they came from.',
  );
}

/** A preview of old data says nothing about what an edit would delete now. */
export function assertCurrent(source: Source): void {
  const { freshness, ready } = source.status();
  if (freshness.state === 'stale' || freshness.state === 'failed') {
    const { message, next } = freshness.problem;
    throw new UserError('unavailable', `Edits wait until the data is live again. ${message}`, next);
  }
  if (!ready)
    throw new UserError('unavailable', 'The cluster is still being read.', 'Try again in a moment.');
}

/** Throws unless this plan may be applied to this source now. */
export async function assertApplicable(source: Source, plan: Plan): Promise<ClusterIdentity> {
  assertValidPlan(plan);
  const writer = writerOf(source);
  assertCurrent(source);
  const { edit } = source.status();
  if (!edit.allowed)
    throw new UserError(
      'read-only',
      edit.reason,
      'Copy the plan as kubectl commands for someone who may edit nodes.',
    );
  const identity = await writer.identity();
  if (identity.id === plan.cluster) return identity;
  throw new UserError(
    'conflict',
    `This plan was made for another cluster than the one behind ${identity.context}.`,
    'Discard it, and stage the edit again here.',
  );
}
