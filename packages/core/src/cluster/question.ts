/** A long question. It yields every few milliseconds of work, so that a server can run it in slices or drop it. */
export type Question<T> = Generator<void, T, void>;

/** Runs a question to its end at once. */
export function answer<T>(question: Question<T>): T {
  for (;;) {
    const step = question.next();
    if (step.done) return step.value;
  }
}
