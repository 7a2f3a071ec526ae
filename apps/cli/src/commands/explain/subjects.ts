import { coverageGap, printable, refKey, UserError, type View } from '@taintmap/core';
import {
  deployedSubjects,
  objectRefOf,
  resolveName,
  subjectsOf,
  waitingSubjects,
  type Subject,
} from '@taintmap/core/explain';

interface Scope {
  readonly name: string | undefined;
  readonly namespace: string | undefined;
  /** Files are laid over a live cluster. */
  readonly isDeploy: boolean;
}

/** As with kubectl, `deploy web` is `deploy/web`. */
export function nameFrom(words: readonly string[]): string | undefined {
  if (words.length < 2) return words[0];
  if (words.length === 2 && !words.some((word) => word.includes('/'))) return words.join('/');
  throw new UserError(
    'invalid-input',
    'explain takes one pod or one workload.',
    'Name one, or none for every Pending pod.',
  );
}

function deployed(view: View, { name, namespace }: Scope): readonly Subject[] {
  const all = deployedSubjects(view);
  if (name === undefined) return all;
  const found = resolveName(view, name, namespace, all);
  return all.filter((subject) => [subject, objectRefOf(subject)].map(refKey).includes(refKey(found)));
}

/** What the command line asks about. Before a deploy, `-n` only fills in the namespaces that the files omit. */
export function chooseSubjects(view: View, scope: Scope): readonly Subject[] {
  const { name, namespace, isDeploy } = scope;
  if (isDeploy) return deployed(view, scope);
  if (name !== undefined) return subjectsOf(view, resolveName(view, name, namespace));
  const coverage = view.coverage('Pod');
  if (view.settings.source === 'live' && view.podCount === 0 && !view.isComplete('Pod', namespace)) {
    throw new UserError(
      'forbidden',
      `No pods could be read (${coverageGap(coverage)}), so it is not known which are Pending.`,
      'Ask for the right to list pods, or name a namespace that you may read with -n.',
    );
  }
  return waitingSubjects(view, { alsoIdle: true }).filter(
    (subject) => (namespace ?? subject.namespace) === subject.namespace,
  );
}

/** A mistyped namespace has no Pending pod either. */
export function isUnknownNamespace(view: View, namespace: string | undefined): boolean {
  if (namespace === undefined || view.get('Namespace', namespace)) return false;
  for (const pod of view.pods()) if (pod.namespace === namespace) return false;
  return ![...view.controllers.values()].some((controller) => controller.namespace === namespace);
}

/** What to say when there is nothing to explain. */
export function nothingFound(view: View, { namespace, isDeploy }: Scope): string {
  if (isDeploy) return 'The files hold no pods and no workloads.';
  if (view.settings.source === 'files' && view.podCount === 0) return 'The files hold no unfinished pods.';
  return `No pod is Pending${namespace === undefined ? '' : ` in namespace ${printable(namespace)}`}.`;
}
