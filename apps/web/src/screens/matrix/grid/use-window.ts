import type { MatrixSpec } from '@taintmap/api';
import type { MatrixWindow } from '@taintmap/core/schemas';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useLayoutEffect, type RefObject } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { needsMore, wantedWindow } from './loaded.ts';
import type { GridElements, Viewport } from './viewport.ts';

type Refs = { readonly [Name in keyof GridElements]: RefObject<GridElements[Name] | null> };

/**
 * Keeps the viewport supplied. Only one window is held, and only one is on its way: its place is read as the
 * request leaves, so scrolling never cancels an answer and never queues one.
 */
export function useWindow(viewport: Viewport, refs: Refs, spec: MatrixSpec): UseQueryResult<MatrixWindow> {
  const allRules = spec.allRules ?? false;
  const query = useQuestion('POST /sources/:source/matrix', spec, {
    atRequest: () => wantedWindow(viewport.scene, allRules),
  });
  const { data, isError, refetch } = query;
  const askIfNeeded = useEffectEvent(() => {
    if (data && !isError && needsMore(viewport.scene, allRules)) void refetch({ cancelRefetch: false });
  });

  useLayoutEffect(() => {
    const [scroller, sizer, pane, canvas] = [
      refs.scroller.current,
      refs.sizer.current,
      refs.pane.current,
      refs.canvas.current,
    ];
    if (!scroller || !sizer || !pane || !canvas) return undefined;
    return viewport.attach({ scroller, sizer, pane, canvas }, () => askIfNeeded());
  }, [viewport, refs.scroller, refs.sizer, refs.pane, refs.canvas]);

  const { text, textIn, namespace, verdict, pendingOnly, despiteOnly, changedOnly, sort, fold } = spec;
  const { nodeSelector, taint, failedOnly, groupBy } = spec;
  const both = [text, textIn, changedOnly];
  const rowFilters = JSON.stringify([...both, namespace, verdict, pendingOnly, despiteOnly, sort, fold]);
  const columnFilters = JSON.stringify([...both, nodeSelector, taint, failedOnly, groupBy]);
  useLayoutEffect(() => viewport.rewind('rows'), [viewport, rowFilters]);
  useLayoutEffect(() => viewport.rewind('columns'), [viewport, columnFilters]);
  useLayoutEffect(() => data && viewport.show(data), [viewport, data]);
  useEffect(() => askIfNeeded(), [data]);
  return query;
}
