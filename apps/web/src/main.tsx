import './ui/tokens.css';
import './ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider, type AnyRouter } from '@tanstack/react-router';
import { StrictMode, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { followChanges } from './api/change-stream.ts';
import { createQueryClient } from './api/query-client.ts';
import { openSession } from './api/session.ts';
import { createAppRouter } from './router.tsx';
import { Gate } from './sign-in/gate.tsx';
import { guardDoubleClicks } from './ui/double-click.ts';
import { watchTheme } from './ui/theme.ts';

let router: AnyRouter | undefined;

/** The router reads the address only once the gate has taken the token out of it, or put the view back in. */
function App(): ReactNode {
  router ??= createAppRouter();
  return <RouterProvider router={router} />;
}

watchTheme();
guardDoubleClicks();
void openSession().then(followChanges);

const root = document.querySelector('#root');
if (!root) throw new Error('index.html has no #root element.');

createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={createQueryClient()}>
      <Gate>
        <App />
      </Gate>
    </QueryClientProvider>
  </StrictMode>,
);
