import { useEffect, type ComponentType, type ReactNode } from 'react';
import { connection } from '../api/status.ts';
import { createStore, useStore } from '../state/store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import styles from './shell.module.css';

/** Time for the first screen to ask its questions and paint. */
const HEAD_START_MS = 1500;

const loaders: (() => Promise<void>)[] = [];
let rest: ReturnType<typeof setTimeout> | undefined;

/** A browser remembers a module that failed to load, so only a reload can fetch it. */
function NotLoaded(): ReactNode {
  const isCutOff = useStore(connection).lostAt !== undefined;
  useEffect(() => {
    const { epoch } = connection.get();
    return connection.subscribe(() => connection.get().epoch !== epoch && location.reload());
  }, []);
  const reload = <Button onPress={() => location.reload()}>Reload</Button>;
  return (
    <div className={styles.notLoaded}>
      <Callout
        tone="warning"
        role="alert"
        title="This part of the page did not load."
        actions={!isCutOff && reload}
      >
        {isCutOff ? 'The page reloads when the server is back.' : 'Reload the page.'} The view and the staged
        plan are kept.
      </Callout>
    </div>
  );
}

/**
 * A component whose code is left out of the first load. All such code is fetched soon after the first screen's, so
 * that the page stays whole when the server stops. The router calls `preload` before it shows a screen.
 */
export function lazyPart<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ((props: Props) => ReactNode) & { preload: () => Promise<void> } {
  const loaded = createStore<{ readonly Part?: ComponentType<Props> }>({});
  let loading: Promise<void> | undefined;
  const preload = (): Promise<void> =>
    (loading ??= load()
      .then(
        (module) => loaded.set({ Part: module.default }),
        () => loaded.set({ Part: NotLoaded }),
      )
      .finally(() => (rest ??= setTimeout(loadAll, HEAD_START_MS))));
  loaders.push(preload);
  function LazyPart(props: Props): ReactNode {
    const { Part } = useStore(loaded);
    useEffect(() => void preload(), []);
    return Part && <Part {...props} />;
  }
  return Object.assign(LazyPart, { preload });
}

/** A part may declare more parts as it loads, and the loop reaches those too. */
async function loadAll(): Promise<void> {
  for (const preload of loaders) await preload();
}
