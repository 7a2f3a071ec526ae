import type { SignInFailure } from '@taintmap/api';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ApiError } from '../api/api-error.ts';
import { refreshSession, session, signInFailure } from '../api/session.ts';
import { isSafeAddress, leaveForProvider, signInHeaders, signInWithToken } from '../api/sign-in.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { TextField } from '../ui/text-field.tsx';
import { Card } from './card.tsx';

const TITLE = 'Sign in to taintmap';
const WHAT = 'You will see the nodes, and the namespaces in which you may list pods.';
const TELL = 'Tell whoever runs taintmap.';

const FAILURES: Readonly<Record<SignInFailure, string>> = {
  'not-begun':
    'That sign-in was already used, took over ten minutes, or began in another browser. Try again.',
  denied: 'Your identity provider did not let you in.',
  provider:
    "Your identity provider could not be reached, or refused. If it lasts, taintmap's log has the cause.",
  'no-username': `Your identity provider sent no user name in the claim that taintmap reads. ${TELL}`,
  'unverified-email': 'Your email address is not verified. Verify it at your identity provider.',
  'system-user': 'Your user name starts with "system:", which Kubernetes keeps for itself.',
  'bad-groups': `Your identity provider did not send your groups as a list of names. ${TELL}`,
  'too-many-groups': `You are in more groups than a cookie can hold, so the provider must send fewer. ${TELL}`,
  'too-many-attempts': 'Too many attempts to sign in have failed. Try again in a minute.',
};

function Notice({ children }: { readonly children: string | undefined | false }): ReactNode {
  return (
    children && (
      <Callout tone="warning" role="alert">
        {children}
      </Callout>
    )
  );
}

async function submitToken(text: string): Promise<void> {
  const token = text.trim().replace(/^Bearer +/i, '');
  if (!/^[!-~]+$/.test(token)) throw new Error('That is not a token, which is one word of ASCII.');
  await signInWithToken(token);
  await refreshSession();
  if (!session.get().user)
    throw new Error('The browser did not keep the sign-in. Allow cookies for this site.');
}

function wordsFor(error: Error): string {
  return error instanceof ApiError ? `${error.message} ${error.next}` : error.message;
}

function KubernetesPage(): ReactNode {
  const { problem } = useStore(session);
  const [text, setText] = useState('');
  // The token is no variable of the mutation, which React Query would keep.
  const { mutate, isPending, error } = useMutation({ mutationFn: () => submitToken(text), gcTime: 0 });
  const [hadSignedIn] = useState(() => 'Authorization' in signInHeaders());
  return (
    <Card title={TITLE} onSubmit={() => isPending || mutate()}>
      <p className="muted">Give your own token for this cluster. {WHAT}</p>
      <Notice>{error ? wordsFor(error) : hadSignedIn && problem?.message}</Notice>
      <TextField
        label="Kubernetes token"
        description={
          <>
            The one that your kubectl sends, or a ServiceAccount’s from <code>kubectl create token</code>.
          </>
        }
        type="password"
        value={text}
        onChange={setText}
      />
      <Button type="submit" variant="primary" isPending={isPending} isDisabled={text.trim() === ''}>
        Sign in
      </Button>
    </Card>
  );
}

function OidcPage(): ReactNode {
  const { problem } = useStore(session);
  const failure = useStore(signInFailure);
  const failed = Object.entries(FAILURES).find(([code]) => code === failure)?.[1];
  return (
    <Card title={TITLE} onSubmit={leaveForProvider}>
      <p className="muted">Your identity provider says who you are. {WHAT}</p>
      <Notice>{failed ?? (problem?.code === 'expired' && problem.message)}</Notice>
      <Button type="submit" variant="primary">
        Sign in
      </Button>
    </Card>
  );
}

export function SignInPage(): ReactNode {
  const { method, publicUrl } = useStore(session);
  if (publicUrl && publicUrl !== location.origin) {
    return (
      <Card title="Sign in at taintmap's own address">
        <p className="muted">
          Your identity provider sends you back only to{' '}
          <a href={publicUrl + location.pathname + location.search + location.hash}>{publicUrl}</a>.
        </p>
      </Card>
    );
  }
  if (!isSafeAddress()) {
    return (
      <Card title="Sign-in needs HTTPS">
        <p className="muted">
          This page came by plain HTTP, where anyone on the way could read your token. Open it by HTTPS, or on
          localhost through <code>kubectl port-forward</code>.
        </p>
      </Card>
    );
  }
  return method === 'oidc' ? <OidcPage /> : <KubernetesPage />;
}
