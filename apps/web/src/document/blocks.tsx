import type { Block, Card } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Callout } from '../ui/callout.tsx';
import { CodeBlock } from '../ui/code-block.tsx';
import { Icon } from '../ui/icon.tsx';
import { Section, Stack } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import styles from './document.module.css';
import { Fold } from './fold.tsx';
import { LongList } from './long-list.tsx';
import { PictureView } from './picture.tsx';
import { RequestButton } from './request-button.tsx';
import { StageButton } from './stage-button.tsx';
import { TextView } from './text.tsx';

type Of<Type> = { readonly block: Extract<Block, { type: Type }> };

function Marked({ look, children }: Pick<Card, 'look'> & { readonly children: ReactNode }): ReactNode {
  if (!look?.icon) return children;
  return (
    <div className={styles.marked} data-tone={look.tone}>
      <Icon name={look.icon} />
      {children}
    </div>
  );
}

function Cards({ block }: Of<'cards'>): ReactNode {
  const [List, Title] = block.isRanked ? (['ol', 'h4'] as const) : (['ul', 'p'] as const);
  return (
    <LongList list={block}>
      {(shown) => (
        <List className={styles.cards} aria-label={block.label}>
          {shown.map(({ title, look, blocks, stage, request }, at) => (
            <li key={at}>
              <Marked look={look}>
                <Stack gap={1}>
                  <div className={styles.heading}>
                    <Title>
                      <TextView text={title} />
                    </Title>
                    {(stage ?? request) && (
                      <div className={styles.actions}>
                        {request && <RequestButton request={request} />}
                        {stage && <StageButton {...stage} />}
                      </div>
                    )}
                  </div>
                  <Blocks blocks={blocks} />
                </Stack>
              </Marked>
            </li>
          ))}
        </List>
      )}
    </LongList>
  );
}

function Pairs({ block }: Of<'pairs'>): ReactNode {
  return (
    <LongList list={block}>
      {(shown) => (
        <dl className={styles.pairs}>
          {shown.map(([term, text], at) => (
            <div key={at}>
              <dt>
                <TextView text={term} />
              </dt>
              <dd>
                <TextView text={text} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </LongList>
  );
}

function Rows({ block }: Of<'table'>): ReactNode {
  return (
    <LongList list={block}>
      {(shown) => (
        <Table
          label={block.label}
          columns={block.columns.map((column, at) => ({
            ...column,
            cell: (row: number) => <TextView text={shown[row]?.[at] ?? ''} />,
          }))}
          rows={[...shown.keys()]}
          rowKey={String}
        />
      )}
    </LongList>
  );
}

function Folded({ blocks, ...fold }: Omit<Of<'fold'>['block'], 'type'>): ReactNode {
  return (
    <Fold {...fold}>
      <Stack gap={2}>
        <Blocks blocks={blocks} />
      </Stack>
    </Fold>
  );
}

function BlockView({ block }: { readonly block: Block }): ReactNode {
  switch (block.type) {
    case 'paragraph':
      return (
        <Marked look={block.look}>
          <p>
            <TextView text={block.text} />
          </p>
        </Marked>
      );
    case 'section':
      if (block.isFolded) return <Folded summary={block.title} blocks={block.blocks} />;
      return (
        <Section level={3} title={block.title} description={block.description}>
          <Blocks blocks={block.blocks} />
        </Section>
      );
    case 'fold':
      return <Folded {...block} />;
    case 'callout':
      return (
        <Callout {...block.look} title={block.title}>
          <Stack gap={1}>
            <Blocks blocks={block.blocks} />
          </Stack>
        </Callout>
      );
    case 'columns':
      return (
        <div className={styles.columns}>
          <Blocks blocks={block.blocks} />
        </div>
      );
    case 'bullets':
      return (
        <ul className={styles.bullets} aria-label={block.label}>
          {block.items.map((text, at) => (
            <li key={at}>
              <TextView text={text} />
            </li>
          ))}
        </ul>
      );
    case 'pairs':
      return <Pairs block={block} />;
    case 'cards':
      return <Cards block={block} />;
    case 'table':
      return <Rows block={block} />;
    case 'code':
      return <CodeBlock label={block.label} code={block.code} />;
    case 'quote':
      return <blockquote className={styles.quote}>{block.text}</blockquote>;
    case 'picture':
      return <PictureView picture={block.picture} />;
  }
}

/** A section keeps what the reader has opened in it when one before it comes or goes. */
function keyOf(block: Block, at: number): string | number {
  return block.type === 'section' ? block.title : at;
}

export function Blocks({ blocks }: { readonly blocks: readonly Block[] }): ReactNode {
  return blocks.map((block, at) => <BlockView key={keyOf(block, at)} block={block} />);
}
