import { createRootRoute, createRoute, createRouter, Navigate, type AnyRouter } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { lazyPart } from './shell/lazy-part.tsx';
import { Home, NotFound, RouteError, SourceHome } from './shell/route-states.tsx';
import { Shell } from './shell/shell.tsx';
import { parseSearch, SCREENS, stringifySearch } from './state/location.ts';
import { Loading } from './ui/states.tsx';

const screens = import.meta.glob<{ default: () => ReactNode }>('./screens/*/index.tsx');

export function createAppRouter(): AnyRouter {
  const root = createRootRoute();
  const home = createRoute({ getParentRoute: () => root, path: '/', component: Home });
  const source = createRoute({ getParentRoute: () => root, path: '/s/$source', component: Shell });
  const sourceHome = createRoute({
    getParentRoute: () => source,
    path: '/',
    component: SourceHome,
  });
  // Saved links have this address.
  const history = createRoute({
    getParentRoute: () => source,
    path: 'history',
    component: () => (
      <Navigate
        from="/s/$source"
        to="./timeline"
        search={{ ...parseSearch(location.search), view: 'edits' }}
        replace
      />
    ),
  });
  const screenRoutes = SCREENS.map((screen) => {
    const load = screens[`./screens/${screen}/index.tsx`];
    const component = load ? lazyPart(load) : NotFound;
    return createRoute({ getParentRoute: () => source, path: screen, component });
  });
  return createRouter({
    routeTree: root.addChildren([home, source.addChildren([sourceHome, history, ...screenRoutes])]),
    parseSearch,
    stringifySearch,
    defaultPreload: 'intent',
    defaultPendingMinMs: 0,
    defaultPendingComponent: () => <Loading />,
    defaultErrorComponent: RouteError,
    defaultNotFoundComponent: NotFound,
  });
}
