import type { NodeChoice } from '@taintmap/api';
import { listed } from '@taintmap/core';
import { problemOf } from '../../api/api-error.ts';
import type { Answer } from '../../api/request.ts';
import { useQuestion } from '../../api/use-question.ts';

const ROUTE = 'POST /sources/:source/plan/targets';

export interface Targets {
  /** Only ever the answer to the present choice. */
  readonly found: Answer<typeof ROUTE> | undefined;
  readonly error: string | undefined;
  readonly isLoading: boolean;
}

function isBlank(choice: NodeChoice): boolean {
  if (choice.by === 'names') return choice.names.length === 0;
  if (choice.by === 'selector') return choice.selector.trim() === '';
  return (choice.by === 'group' && choice.id === '') || (choice.by === 'pool' && choice.pool === '');
}

export function useTargets(choice: NodeChoice | undefined): Targets {
  const enabled = choice !== undefined && !isBlank(choice);
  const query = useQuestion(ROUTE, { choice: choice ?? { by: 'all' } }, { enabled, keepPrevious: false });
  if (!enabled) return { found: undefined, error: undefined, isLoading: false };
  const failed = (error: string): Targets => ({ found: undefined, error, isLoading: false });
  if (query.error) {
    const { message, next } = problemOf(query.error);
    return failed(`${message} ${next}`);
  }
  if (query.data?.missing.length) return failed(`There is no node named ${listed(query.data.missing)}.`);
  if (query.data?.nodes.length === 0) return failed('No node matches.');
  return { found: query.data, error: undefined, isLoading: query.data === undefined };
}
