import type { ReactNode } from 'react';

/** The server's messages hold commands in backticks, for the terminal's sake. */
export function WithCode({ text }: { readonly text: string }): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
