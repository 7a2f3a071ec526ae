import type { Problem } from '@taintmap/api';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { signOut } from '../api/sign-in.ts';
import { Button } from '../ui/button.tsx';
import { Card } from './card.tsx';
import styles from './sign-in.module.css';
import { useNamespaceCheck } from './use-namespace-check.tsx';

const TITLES: Readonly<Record<string, string>> = {
  'still-looking': 'Looking for your namespaces',
  'no-namespace': 'You have no namespace here',
};

/** For someone who is signed in. The page moves on by itself once there is something. */
export function NothingToShow({
  user,
  problem,
}: {
  readonly user: string;
  readonly problem: Problem;
}): ReactNode {
  const { fields, submit } = useNamespaceCheck();
  const leaving = useMutation({ mutationFn: signOut });
  const title = TITLES[problem.code];
  return (
    <Card title={title ?? 'Your rights could not be checked'} onSubmit={submit}>
      <p className="muted" role="status">
        {problem.code === 'still-looking'
          ? 'The cluster is asked about one namespace at a time, which can take minutes where there are many. Name yours to skip the wait.'
          : `${problem.message} ${problem.next}`}
      </p>
      {title && fields}
      <div className={styles.footer}>
        <span className="muted">{leaving.error?.message ?? `Signed in as ${user}`}</span>
        <Button variant="ghost" size="small" onPress={() => leaving.mutate()}>
          Sign out
        </Button>
      </div>
    </Card>
  );
}
