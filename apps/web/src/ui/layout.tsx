import type { ReactNode } from 'react';
import styles from './layout.module.css';

interface Titled {
  readonly title: string;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A screen. It scrolls as a whole, unless `fill` hands its height to children that scroll by themselves. */
export function Page({
  title,
  description,
  actions,
  fill,
  children,
}: Titled & { readonly fill?: boolean }): ReactNode {
  return (
    <div className={styles.page} data-fill={fill || undefined}>
      <div className={styles.content}>
        <div className={styles.heading}>
          <div className={styles.titles}>
            <h1 className={styles.title}>{title}</h1>
            {description && <p className="muted">{description}</p>}
          </div>
          {actions && <Row>{actions}</Row>}
        </div>
        {children}
      </div>
    </div>
  );
}

export function Section({
  title,
  description,
  actions,
  level = 2,
  children,
}: Titled & { readonly level?: 2 | 3 | 4 }): ReactNode {
  const Heading = `h${level}` as const;
  return (
    <section className={styles.section}>
      <div className={styles.heading}>
        <div className={styles.titles}>
          <Heading>{title}</Heading>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

export function Card({ children }: { readonly children: ReactNode }): ReactNode {
  return <div className={styles.card}>{children}</div>;
}

interface FlowProps {
  /** A step of the spacing scale. */
  readonly gap?: 1 | 2 | 3 | 4 | 5;
  readonly children: ReactNode;
}

export function Stack({ gap = 3, children }: FlowProps): ReactNode {
  return (
    <div className={styles.stack} style={{ gap: `var(--space-${gap})` }}>
      {children}
    </div>
  );
}

/** Side by side, wrapping when there is no room. Also serves as a toolbar. */
export function Row({
  gap = 2,
  align = 'center',
  children,
}: FlowProps & { readonly align?: 'center' | 'start' | 'end' | 'baseline' }): ReactNode {
  return (
    <div className={styles.row} style={{ gap: `var(--space-${gap})`, alignItems: align }}>
      {children}
    </div>
  );
}

/** Pushes what follows it in a row to the far side. */
export function Spacer(): ReactNode {
  return <span className={styles.spacer} />;
}
