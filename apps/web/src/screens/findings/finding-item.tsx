import type { Finding } from '@taintmap/api';
import type { ReactNode } from 'react';
import { useIsLimited } from '../../api/status.ts';
import { usePlanActions } from '../../plan/use-plan-actions.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import styles from './findings.module.css';
import { matrixSearchOf } from './matrix-link.ts';
import { ObjectList } from './object-list.tsx';
import { SEVERITY_LOOKS } from './severities.ts';

function StageFix({ edit }: { readonly edit: NonNullable<Finding['edit']> }): ReactNode {
  const { stage, disabledReason } = usePlanActions();
  return (
    <Button size="small" icon="edit" disabledReason={disabledReason} onPress={() => stage(edit)}>
      Stage the fix
    </Button>
  );
}

/** A fix holds YAML in flow form, to be copied. */
function WithSnippets({ text }: { readonly text: string }): ReactNode {
  return text
    .split(/(\{[^{}]+\})/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

export function FindingItem({ finding }: { readonly finding: Finding }): ReactNode {
  const { rule, severity, message, fix, edit, objects, toChange, staged } = finding;
  const { name, tone, icon } = SEVERITY_LOOKS[severity];
  const needsAdministrator = useIsLimited() && objects[0]?.namespace === '';
  const stranded = rule === 'no-place-to-run' && toChange === 1 ? objects[0] : undefined;
  return (
    <li className={styles.finding} aria-label={`${name}: ${rule}`}>
      <div className={styles.kind}>
        <Badge tone={tone} icon={icon}>
          {name}
        </Badge>
        <h2 className={styles.rule}>{rule}</h2>
        {staged && (
          <Badge tone="accent" icon="edit">
            With the plan
          </Badge>
        )}
      </div>
      <div className={styles.body}>
        <p>{message}</p>
        <p className="muted">
          <strong>Fix</strong> <WithSnippets text={fix} />
          {needsAdministrator && ' That needs an administrator.'}
        </p>
        <ObjectList finding={finding} />
      </div>
      <div className={styles.actions}>
        <ScreenLink screen="matrix" search={matrixSearchOf(finding)}>
          Show in the matrix
        </ScreenLink>
        {(rule === 'recent-evictions' || rule === 'disputed-taint') && (
          <ScreenLink screen="timeline" search={{ key: finding.taint?.key }}>
            Show in the timeline
          </ScreenLink>
        )}
        {stranded && (
          <ScreenLink
            screen="pending"
            search={{ kind: stranded.kind, namespace: stranded.namespace, name: stranded.name }}
          >
            Explain
          </ScreenLink>
        )}
        {edit && <StageFix edit={edit} />}
      </div>
    </li>
  );
}
