import { printable } from '@taintmap/core';
import type { Log } from '@taintmap/server';
import type { Source } from '@taintmap/sources';
import { relayNotices } from '../../source/open-source.ts';
import { note, warn } from '../../terminal/output.ts';

const jsonLog: Log = (level, message, fields) => {
  const line = JSON.stringify({ time: new Date().toISOString(), level, message, ...fields });
  process.stderr.write(`${printable(line)}\n`);
};

const textLog: Log = (level, message, fields = {}) => {
  (level === 'info' ? note : warn)(message);
  for (const detail of [fields.next, fields.error]) {
    for (const line of detail?.toString().split('\n') ?? []) note(`  ${line}`);
  }
};

export const LOGS = { text: textLog, json: jsonLog } as const;

/** Tells the terminal what the page's header shows: loaded, lost, and back again. */
export function logSource(source: Source, log: Log): void {
  let last = 'loading';
  const report = (): void => {
    const { name, freshness } = source.status();
    const state = 'problem' in freshness ? freshness.problem.code : freshness.state;
    if (state === last) return;
    last = state;
    if ('problem' in freshness) {
      const { code, message, next } = freshness.problem;
      log('warn', message, { source: name, code, next });
    } else if (freshness.state === 'live') {
      log('info', `Watching ${name}.`, { source: name });
    }
  };
  relayNotices(source, (notice) => log('info', notice, { source: source.status().name }));
  source.subscribe(report);
  report();
}
