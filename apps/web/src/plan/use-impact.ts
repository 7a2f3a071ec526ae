import type { Impact } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import { needsCure, type SoughtCure } from '@taintmap/core/reports';
import type { UseQueryResult } from '@tanstack/react-query';
import { useQuestion } from '../api/use-question.ts';

const ROUTE = 'POST /sources/:source/plan/impact';

export const FIRST_LIMIT = 50;

/** Whom the taints delete is quick to tell, so that answer stands in until the one that is `settled` has come. */
export function useImpact(plan: Plan | undefined, limit = FIRST_LIMIT): UseQueryResult<Impact> {
  const options = { plan: plan ?? null, enabled: plan !== undefined };
  const settled = useQuestion(ROUTE, { limit }, options);
  const isWaiting = settled.isPending || settled.isPlaceholderData;
  const first = useQuestion(
    ROUTE,
    { limit, settle: false },
    { ...options, enabled: options.enabled && isWaiting },
  );
  return isWaiting ? first : settled;
}

export function useCure(plan: Plan | undefined, impact: Impact | undefined): SoughtCure {
  const enabled = plan !== undefined && impact !== undefined && needsCure(impact);
  const { data } = useQuestion(
    'POST /sources/:source/plan/cure',
    {},
    { plan: plan ?? null, enabled, keepPrevious: false },
  );
  return enabled ? data?.cure : undefined;
}
