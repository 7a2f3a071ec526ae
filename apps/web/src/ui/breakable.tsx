import type { ReactNode } from 'react';

/** A taint, a label or a path, which breaks between its parts where it needs more than a line. */
export function Breakable({ text }: { readonly text: string }): ReactNode {
  return text
    .split(/(?<=[/=:.])/)
    .flatMap((part, index) => (index === 0 ? part : [<wbr key={index} />, part]));
}
