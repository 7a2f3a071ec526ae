/** A long question. It yields every few milliseconds of work, so that a server can run it in slices or drop it. */
export type Question<T> = Generator<void, T, void>;

/** Runs a question to its end at once. */
export function answer<T>(question: Question<T>): T {
  for (;;) {
    const step = question.next();
    if (step.done) return step.value;
  }
}

/** Lets many ask one question. Each works on from where the others have got to, so any of them may be dropped. */
export function shared<T>(question: Question<T>): () => Question<T> {
  let step: IteratorResult<void, T> | undefined;
  let failure: { readonly error: unknown } | undefined;
  return function* ask() {
    while (!step?.done) {
      if (failure) throw failure.error;
      try {
        step = question.next();
      } catch (error) {
        failure = { error };
        throw error;
      }
      if (!step.done) yield;
    }
    return step.value;
  };
}
