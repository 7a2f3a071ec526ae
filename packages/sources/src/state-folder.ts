import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** Holds the edit history and the timeline. The XDG rules say to ignore a relative path. */
export function stateFolder(env: NodeJS.ProcessEnv = process.env): string {
  const { XDG_STATE_HOME: state = '' } = env;
  return join(isAbsolute(state) ? state : join(homedir(), '.local', 'state'), 'taintmap');
}
