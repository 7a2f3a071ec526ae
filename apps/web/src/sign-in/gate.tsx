import type { ReactNode } from 'react';
import { session } from '../api/session.ts';
import { credential } from '../api/token.ts';
import { useStore } from '../state/store.ts';
import { Loading } from '../ui/states.tsx';
import { Card } from './card.tsx';
import { NothingToShow } from './nothing-to-show.tsx';
import { SignInPage } from './sign-in-page.tsx';
import { TokenPage } from './token-page.tsx';

/** The address is left as it is, so a shared link still leads to its view once its reader is let in. */
export function Gate({ children }: { readonly children: ReactNode }): ReactNode {
  const { method, user, access, problem } = useStore(session);
  const { token, refused } = useStore(credential);
  if (method === 'token') return token === undefined || refused ? <TokenPage refused={refused} /> : children;
  if (access) return children;
  if (!problem) return <Loading />;
  if (user) return <NothingToShow user={user} problem={problem} />;
  if (method) return <SignInPage />;
  return (
    <Card title={problem.message}>
      <p className="muted">{problem.next}</p>
    </Card>
  );
}
