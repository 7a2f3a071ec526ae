/** One word for a POSIX shell, whatever it holds. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function shellCommand(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

/** Without a context, the command would go to whichever cluster is current in the reader's shell. */
export function kubectl(context: string | undefined, ...words: readonly string[]): string {
  return shellCommand(['kubectl', ...(context ? [`--context=${context}`] : []), ...words]);
}
