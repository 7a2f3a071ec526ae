import type { Edit } from '@taintmap/core/plan';
import { useMemo, type ReactNode } from 'react';
import { useSource } from '../../state/location.ts';
import { Spinner } from '../../ui/icon.tsx';
import { Row } from '../../ui/layout.tsx';
import { ErrorCallout } from '../../ui/states.tsx';
import { ChangeView } from '../change-view.tsx';
import { ImpactBadges } from '../impact-badges.tsx';
import { usePlan, withEdits } from '../plan-store.ts';
import { useImpact } from '../use-impact.ts';
import { useSettled } from '../use-settled.ts';
import styles from './editor.module.css';

/** What the plan would do with this edit in it, before the edit is staged. */
export function EditPreview({ edit }: { readonly edit: Edit }): ReactNode {
  const source = useSource();
  const staged = usePlan();
  // The edit is made anew at each revision. Its text changes only when the user changes something.
  const text = JSON.stringify(edit);
  const settled = useSettled(text);
  const plan = useMemo(() => withEdits(source, staged, [JSON.parse(settled)]), [source, staged, settled]);
  const { data, error, isPlaceholderData } = useImpact(plan);
  const impact = settled === text && !isPlaceholderData ? data : undefined;
  return (
    <section className={styles.preview} aria-label="Preview" aria-busy={!impact && !error}>
      {edit.changes.map((change, index) => (
        <ChangeView key={index} change={change} preview={impact?.edits.at(-1)?.changes[index]} />
      ))}
      {error ? (
        <ErrorCallout error={error} />
      ) : (
        <div role="status">
          <Row>
            <span className="muted">{staged ? 'The plan, with this edit:' : 'This edit:'}</span>
            {impact ? <ImpactBadges impact={impact} /> : <Spinner />}
          </Row>
        </div>
      )}
    </section>
  );
}
