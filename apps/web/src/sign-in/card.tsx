import type { ReactNode } from 'react';
import { Logo } from '../shell/logo.tsx';
import styles from './sign-in.module.css';

interface Props {
  readonly title: string;
  readonly onSubmit?: () => void;
  readonly children: ReactNode;
}

/** A whole page that stands in for the app. */
export function Card({ title, onSubmit, children }: Props): ReactNode {
  return (
    <main className={styles.page}>
      <form
        className={styles.card}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <Logo size={28} />
        <h1>{title}</h1>
        {children}
      </form>
    </main>
  );
}
