import { readFileSync, renameSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A real credential plugin that does what its script says, and waits for another script while that has `waits`. */
export function scriptedPlugin(rig, script, entry = {}) {
  const [scriptFile, logFile] = [rig.file(JSON.stringify(script)), rig.file('')];
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: process.execPath,
    args: [fileURLToPath(new URL('./credential-plugin.mjs', import.meta.url)), scriptFile, logFile],
    interactiveMode: 'Never',
    ...entry,
  };
  return {
    user: { exec },
    set: (next) => renameSync(rig.file(JSON.stringify(next)), scriptFile),
    runs: () =>
      readFileSync(logFile, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}
