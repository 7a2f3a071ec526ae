import { useState, type ReactNode } from 'react';
import { credential, offerToken } from '../api/token.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/text-field.tsx';
import { Logo } from './logo.tsx';
import styles from './token-gate.module.css';

function TokenPage({ refused }: { readonly refused: boolean }): ReactNode {
  const [text, setText] = useState('');
  return (
    <main className={styles.page}>
      <form
        className={styles.card}
        onSubmit={(event) => {
          event.preventDefault();
          offerToken(text);
        }}
      >
        <Logo size={28} />
        <h1>{refused ? 'The server refused this token' : 'This page needs its token'}</h1>
        <p className="muted">
          {refused
            ? 'taintmap makes a new token each time it starts, so it has probably been restarted. '
            : 'taintmap holds credentials for your cluster, so it answers only those who have its token. '}
          Open the link that it printed in the terminal, or paste that link here. On a shared server, ask
          whoever runs it for the token.
        </p>
        <TextField label="Link or token" type="password" value={text} onChange={setText} />
        <Button type="submit" variant="primary" isDisabled={text.trim() === ''}>
          Continue
        </Button>
      </form>
    </main>
  );
}

/** The address is left as it is, so a shared link still leads to its view once the token is given. */
export function TokenGate({ children }: { readonly children: ReactNode }): ReactNode {
  const { token, refused } = useStore(credential);
  return token === undefined || refused ? <TokenPage refused={refused} /> : children;
}
