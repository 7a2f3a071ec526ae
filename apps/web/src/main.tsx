import './ui/tokens.css';
import './ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { followChanges } from './api/change-stream.ts';
import { createQueryClient } from './api/query-client.ts';
import { watchToken } from './api/token.ts';
import { createAppRouter } from './router.tsx';
import { TokenGate } from './shell/token-gate.tsx';
import { guardDoubleClicks } from './ui/double-click.ts';
import { watchTheme } from './ui/theme.ts';

// Before the router reads the address, so that the token never enters its history.
watchToken();
watchTheme();
guardDoubleClicks();
followChanges();

const root = document.querySelector('#root');
if (!root) throw new Error('index.html has no #root element.');

createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={createQueryClient()}>
      <TokenGate>
        <RouterProvider router={createAppRouter()} />
      </TokenGate>
    </QueryClientProvider>
  </StrictMode>,
);
