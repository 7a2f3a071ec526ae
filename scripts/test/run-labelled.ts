import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Runs a shell command with a label before each line of its output, and says whether it succeeded. */
export async function runLabelled(label: string, command: string): Promise<boolean> {
  const child = spawn(command, { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  for (const output of [child.stdout, child.stderr])
    createInterface(output).on('line', (line) => console.log(`[${label}] ${line}`));
  const [code] = (await once(child, 'close')) as [number | null];
  return code === 0;
}
