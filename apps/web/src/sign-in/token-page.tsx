import { useState, type ReactNode } from 'react';
import { offerToken } from '../api/token.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/text-field.tsx';
import { Card } from './card.tsx';

export function TokenPage({ refused }: { readonly refused: boolean }): ReactNode {
  const [text, setText] = useState('');
  return (
    <Card
      title={refused ? 'The server refused this token' : 'This page needs its token'}
      onSubmit={() => offerToken(text)}
    >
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
    </Card>
  );
}
