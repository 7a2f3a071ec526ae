import type { Impact } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import type { UseQueryResult } from '@tanstack/react-query';
import { useQuestion } from '../api/use-question.ts';

export const FIRST_LIMIT = 50;

export function useImpact(plan: Plan | undefined, limit = FIRST_LIMIT): UseQueryResult<Impact> {
  return useQuestion(
    'POST /sources/:source/plan/impact',
    { limit },
    { plan: plan ?? null, enabled: plan !== undefined },
  );
}
