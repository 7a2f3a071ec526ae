import type { MatrixDetail } from '@taintmap/api';
import { counted, formatTaint } from '@taintmap/core';
import { despiteOf, verdictText } from '@taintmap/core/matrix';
import type { ReactNode } from 'react';
import { Badge } from '../../../ui/badge.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Row, Section, Stack } from '../../../ui/layout.tsx';
import { VERDICT_LOOKS } from '../looks.ts';
import { LineLinks } from './line-links.tsx';
import styles from './panel.module.css';
import { TaintPair } from './taint-pair.tsx';
import { columnTitle } from './titles.ts';

type Props = Required<Omit<MatrixDetail, 'audit'>>;

function Taints({ row, cell: { pairings } }: Omit<Props, 'column'>): ReactNode {
  const hidden = pairings.total - pairings.items.length;
  return (
    <Stack gap={4}>
      {pairings.items.map(({ nodes, pairs, was, ...found }) => {
        const { icon, tone, meaning } = VERDICT_LOOKS[found.verdict];
        return (
          <Stack key={nodes.items[0] ?? ''} gap={2}>
            <Row>
              <Badge icon={icon} tone={tone}>
                {verdictText(found)}
              </Badge>
              {was && <Badge tone="accent">before the change: {was}</Badge>}
              {pairings.total > 1 && (
                <span className="muted">
                  on {nodes.total === 1 ? nodes.items[0] : counted(nodes.total, 'node')}
                </span>
              )}
            </Row>
            <p className="muted">{meaning}</p>
            {pairs.length > 0 && (
              <ul className={styles.pairs} aria-label="Taints and their tolerations">
                {pairs.map((pair) => (
                  <TaintPair key={formatTaint(pair.taint)} pair={pair} tolerations={row.tolerations} />
                ))}
              </ul>
            )}
          </Stack>
        );
      })}
      {hidden > 0 && (
        <p className="muted">{counted(hidden, 'more set')} of taints. Open the group to see each node.</p>
      )}
    </Stack>
  );
}

function Rules({ row, column, cell: { rules, fit } }: Props): ReactNode {
  if (!rules) return null;
  const subject = rules.pod ? `pod ${rules.pod}` : row.pods === 0 ? 'its template' : 'a new pod';
  const hedge = fit && rules.notChecked.length > 0 ? ', as far as could be checked' : '';
  return (
    <Section
      level={3}
      title={`${fit} of ${column.nodes} fit${hedge}`}
      description={`By all scheduling rules, judged for ${subject}.`}
    >
      <ul className={styles.obstacles}>
        {rules.obstacles.map(({ detail, nodes }) => (
          <li key={detail}>
            <span className="muted">{counted(nodes, 'node')}</span>
            <span>{detail}</span>
          </li>
        ))}
      </ul>
      {rules.notChecked.length > 0 && <Callout title="Not checked.">{rules.notChecked.join(' ')}</Callout>}
    </Section>
  );
}

export function CellSections({ row, column, cell }: Props): ReactNode {
  const [{ running, transient }, despite] = [cell, despiteOf(cell)];
  const links = running.items.map(({ namespace, name, node }) => ({
    name,
    search: { row: `Pod/${namespace}/${name}`, col: `node/${node}` },
  }));
  return (
    <>
      <Section
        level={3}
        title={`Against ${columnTitle(column)}`}
        description={
          row.example &&
          `Shown for ${row.example.replace('/', ' ')}.${cell.workloads === undefined ? '' : ' Others in this line differ.'}`
        }
      >
        <Taints row={row} cell={cell} />
      </Section>
      <Rules row={row} column={column} cell={cell} />
      {running.total > 0 && (
        <Section level={3} title={`${counted(running.total, 'pod')} here`}>
          {despite > 0 && (
            <Callout tone="danger">
              {counted(despite, 'pod is', 'pods are')} here despite a taint, and could not be placed here
              again.
            </Callout>
          )}
          {transient && (
            <Callout tone="warning">
              {counted(transient, 'pod is', 'pods are')} on a node that takes no new pods for now.
            </Callout>
          )}
          <LineLinks links={links} total={running.total} />
        </Section>
      )}
    </>
  );
}
