/** A long question. It yields every few milliseconds of work, so that a server can run it in slices or drop it. */
export type Question<T> = Generator<void, T, void>;

/** Runs a question to its end at once. */
export function answer<T>(question: Question<T>): T {
  for (;;) {
    const step = question.next();
    if (step.done) return step.value;
  }
}

interface Progress<T> {
  readonly question: Question<T>;
  step?: IteratorResult<void, T>;
  failure?: { readonly error: unknown };
}

function* workOn<T>(progress: Progress<T>): Question<T> {
  while (!progress.step?.done) {
    if (progress.failure) throw progress.failure.error;
    try {
      progress.step = progress.question.next();
    } catch (error) {
      progress.failure = { error };
      throw error;
    }
    if (!progress.step.done) yield;
  }
  return progress.step.value;
}

/** Lets many ask one question. Each works on from where the others have got to, so any of them may be dropped. */
export function shared<T>(question: Question<T>): () => Question<T> {
  const progress = { question };
  // V8 gives each inner generator function a hidden class, which keeps all it captures until a major collection.
  return () => workOn(progress);
}
