import type { SourceStatus } from '@taintmap/api';
import { stream } from './request.ts';
import { hasSignIn, mayAsk, refreshSession } from './session.ts';
import { connection, recordConnection, recordStatus } from './status.ts';

const NAME = 'taintmap.changes';
/** Several heartbeats: a connection can go silent without closing. */
const SILENCE_MS = 45_000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 3000;

type Message =
  | { readonly type: 'status'; readonly status: SourceStatus }
  | { readonly type: 'connection'; readonly lostAt: number | undefined };

type Publish = (message: Message) => void;

function receive(message: Message): void {
  if (message.type === 'status') recordStatus(message.status);
  recordConnection(message.type === 'connection' ? message.lostAt : undefined);
}

/** Returns when the stream ends, however it ends, and tells whether anything came. */
async function listen(publish: Publish, stop: AbortSignal | undefined): Promise<boolean> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let silence = setTimeout(abort, SILENCE_MS);
  let hasHeard = false;
  stop?.addEventListener('abort', abort);
  try {
    for await (const status of stream('GET /changes', { signal: controller.signal })) {
      clearTimeout(silence);
      silence = setTimeout(abort, SILENCE_MS);
      hasHeard = true;
      publish({ type: 'status', status });
    }
  } catch {
    // A stream that broke is opened again, like one that ended.
  }
  clearTimeout(silence);
  stop?.removeEventListener('abort', abort);
  return hasHeard;
}

async function keepListening(publish: Publish, stop?: AbortSignal): Promise<void> {
  let delay = FIRST_RETRY_MS;
  for (;;) {
    const canAsk = mayAsk();
    const hasHeard = canAsk && (await listen(publish, stop));
    if (stop?.aborted) return;
    // The server ends a person's stream when their rights change or their sign-in ends, which is no outage.
    if (canAsk && hasSignIn()) await refreshSession();
    if (canAsk && !(hasSignIn() && (hasHeard || !mayAsk())))
      publish({ type: 'connection', lostAt: connection.get().lostAt ?? Date.now() });
    delay = hasHeard || !canAsk ? FIRST_RETRY_MS : Math.min(delay * 2, LAST_RETRY_MS);
    await new Promise((resolve) => setTimeout(resolve, delay * (0.5 + Math.random() / 2)));
    if (stop?.aborted) return;
  }
}

/** The tab that holds the lock listens for all. When it closes, the next one takes over. */
function shareAmongTabs(): void {
  const channel = new BroadcastChannel(NAME);
  channel.addEventListener('message', ({ data }: MessageEvent<Message>) => receive(data));
  void navigator.locks.request(NAME, () =>
    keepListening((message) => {
      receive(message);
      channel.postMessage(message);
    }),
  );
}

function listenWhileVisible(): void {
  let controller: AbortController | undefined;
  const update = (): void => {
    controller?.abort();
    controller = document.hidden ? undefined : new AbortController();
    if (controller) void keepListening(receive, controller.signal);
  };
  document.addEventListener('visibilitychange', update);
  update();
}

/** A browser allows six connections to a server, so tabs must not each hold a stream. */
export function followChanges(): void {
  // Web Locks exist only in a secure context, which plain HTTP to another host is not.
  // With sign-in nothing is passed among tabs, so that only the server decides who is told what.
  if (isSecureContext && !hasSignIn()) shareAmongTabs();
  else listenWhileVisible();
}
