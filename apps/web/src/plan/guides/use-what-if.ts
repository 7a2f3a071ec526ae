import { needsCure, type SoughtCure } from '@taintmap/core/reports';
import type { WhatIfReport } from '@taintmap/core/schemas';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ApiError } from '../../api/api-error.ts';
import { useQuestion } from '../../api/use-question.ts';
import { FIRST_LIMIT } from '../use-impact.ts';

export interface WhatIf {
  readonly query: UseQueryResult<WhatIfReport, ApiError>;
  readonly cure: SoughtCure;
}

/** The cure takes several more simulations, so it is asked for afterwards. */
export function useWhatIf(
  action: WhatIfReport['action'],
  targets: readonly { readonly name: string }[] = [],
  retiring?: string,
): WhatIf {
  const scenario = { action, nodes: targets.map(({ name }) => name), retiring };
  const options = { enabled: targets.length > 0, keepPrevious: false };
  const query = useQuestion('POST /sources/:source/what-if', { ...scenario, limit: FIRST_LIMIT }, options);
  const enabled = query.data !== undefined && needsCure(query.data);
  const { data } = useQuestion('POST /sources/:source/what-if/cure', scenario, { ...options, enabled });
  return { query, cure: enabled ? data?.cure : undefined };
}
