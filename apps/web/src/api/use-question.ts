import type { BodyOf, QueryOf, Routes } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { usePlan } from '../plan/plan-store.ts';
import { useSource } from '../state/location.ts';
import type { ApiError } from './api-error.ts';
import { askAndFollow } from './refresh.ts';
import { requestJson, type Answer, type RouteKey } from './request.ts';

type QuestionKey = Extract<RouteKey, `${'GET' | 'POST'} /sources/:source/${string}`>;

type WithoutPlan<Body> = Body extends unknown ? Omit<Body, 'plan'> : never;

/** A POST's body without the plan, or a GET's query. */
export type Asking<K extends QuestionKey> = K extends `POST ${string}`
  ? WithoutPlan<BodyOf<Routes[K], 'input'>>
  : (QueryOf<Routes[K], 'input'> & object) | undefined;

export interface QuestionOptions<Fields = never> {
  readonly enabled?: boolean;
  /** Sent in place of the staged plan. `null` asks about the cluster as it is. */
  readonly plan?: Plan | null;
  /** Unless false, the former answer stays, with `isPlaceholderData`, while a changed question loads. */
  readonly keepPrevious?: boolean;
  /** More of a POST's body, read as each request leaves. A change in it does not make another question. */
  readonly atRequest?: () => Partial<Fields>;
}

const UNUSED_ANSWER_KEPT_MS = 10_000;

const planKeys = new WeakMap<Plan, string>();

/** A plan can name 5,000 nodes: too much to put in a key that is hashed at every render. */
function keyOfPlan(plan: Plan): string {
  let key = planKeys.get(plan);
  if (key === undefined) {
    const text = JSON.stringify(plan);
    let [low, high] = [0, 0];
    for (let index = 0; index < text.length; index++) {
      low = Math.imul(low ^ text.charCodeAt(index), 16_777_619);
      high = Math.imul(high, 31) + (low >>> 15);
    }
    key = `${text.length}.${low}.${high}`;
    planKeys.set(plan, key);
  }
  return key;
}

/** Asks about the source on screen, under the staged plan, and again whenever the source changes. */
export function useQuestion<K extends QuestionKey>(
  route: K,
  asking: Asking<K>,
  options: QuestionOptions<Asking<K>> = {},
): UseQueryResult<Answer<K>, ApiError> {
  const source = useSource();
  const staged = usePlan();
  const isPost = route.startsWith('POST');
  const plan = isPost ? ((options.plan === undefined ? staged : options.plan) ?? undefined) : undefined;
  const call = (): object =>
    isPost
      ? { source, body: Object.assign({ plan }, asking, options.atRequest?.()) }
      : { source, query: asking };
  return useQuery<Answer<K>, ApiError>({
    queryKey: [source, route, asking, plan && keyOfPlan(plan)],
    queryFn: (context) =>
      askAndFollow(context, source, () =>
        requestJson<Answer<K>>(route, { ...call(), signal: context.signal }),
      ),
    enabled: options.enabled ?? true,
    placeholderData: options.keepPrevious === false ? undefined : keepPreviousData,
    gcTime: UNUSED_ANSWER_KEPT_MS,
    structuralSharing: false,
  });
}
