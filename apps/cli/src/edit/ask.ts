import { createInterface } from 'node:readline';
import { printable } from '@taintmap/core';
import { note } from '../terminal/output.ts';

function prompt(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    // Ctrl-C and Ctrl-D both close it, which is a no.
    terminal.once('close', () => resolve(''));
    terminal.question(question, (reply) => {
      resolve(reply.trim());
      terminal.close();
    });
  });
}

/** Whether the user agrees. Without a terminal nobody can be asked, so the answer is no. */
export async function askToApply(context: string, reasons: readonly string[]): Promise<boolean> {
  for (const reason of reasons) note(reason);
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    note('Nothing was changed: this edit needs a confirmation. Run it in a terminal, or add --yes.');
    return false;
  }
  const reply = await prompt(`Apply it to ${printable(context)}? [y/N] `);
  if (/^y(?:es)?$/i.test(reply) || reply === context) return true;
  note('Nothing was changed.');
  return false;
}
