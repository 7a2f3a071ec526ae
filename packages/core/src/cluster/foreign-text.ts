import { isShown } from './audience.ts';
import { isFamiliar, isNamespace, namespacesWith } from './known-names.ts';
import type { View } from './view.ts';

const HIDDEN = '[hidden]';

/** `shop/web`, `Pod/shop/web` or `example.com/gpu`. An image's tag makes it no name, and a port does not. */
const PATH = /(?<![\w.-])[\w.-]+(?:\/[\w.-]*\w)+(?![\w-]|:(?!\d{2,5}(?![\w-]|\.\w))\w)/g;
/** `shop/web` as the kubelet writes it: `web_shop(UID)`. */
const KUBELET_NAME = /(?<![\w.-])[a-z\d.-]+_([a-z\d-]+)(?=\()/g;
const SERVICE_HOST = /(?<![\w.-])[a-z\d.-]+\.([a-z\d-]+)\.svc\b/g;
const SERVICE_ACCOUNT = /\bsystem:serviceaccounts?:([a-z\d-]+)(?::[a-z\d.-]*[a-z\d])?/g;
const UID = /(?<![\w-])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\w-])/g;
const WORD = /(?<![\w./-])[a-z\d](?:[a-z\d.-]*[a-z\d])?(?![\w/-])/g;
/** The scheduler's and the autoscalers' own words, after which a workload may well be called. */
const VOCABULARY = new Set(['anti-affinity', 'cluster-autoscaler', 'scale-up', 'ephemeral-storage']);
/** An image as the kubelet quotes it, or in a registry's URL. Its path may well begin like a namespace. */
const IMAGE = /(\b(?:image|reference) "[^"\s]+"|\/v2\/[\w./-]{1,255}\/(?:manifests|blobs)\/)/;
/** Kubernetes looks these up only in the pod itself or in its namespace, whoever else has one of that name. */
const OWN_PART =
  /(\b(?:secret|configmap|serviceaccount|persistentvolumeclaim)s? "[\w.-]+" not found|\b(?:for volume|containers?) "[\w.-]+"|\bpods "[\w.-]+" is forbidden)/;

/** Leaves as it is what the one group of `kept` matches. */
function around(kept: RegExp, text: string, change: (part: string) => string): string {
  return text
    .split(kept)
    .map((part, index) => (index % 2 === 0 ? change(part) : part))
    .join('');
}

function isForeign(view: View, namespace: string): boolean {
  return !isShown(view.audience, { namespace }) && isNamespace(view, namespace);
}

function withoutPaths(view: View, text: string, hides: (namespace: string, name: string) => boolean): string {
  if (!text.includes('/')) return text;
  return text.replaceAll(PATH, (path) => {
    const parts = path.split('/');
    const at = parts.findIndex((part, index) => {
      const name = parts[index + 1];
      return name !== undefined && isForeign(view, part) && hides(part, name);
    });
    return at < 0 || isFamiliar(view, path) ? path : [...parts.slice(0, at), HIDDEN].join('/');
  });
}

/**
 * Takes the `namespace/name` of other teams' objects out of any text. A name that is in `known` stays, or else a
 * guess that an answer repeats would show whether it was right.
 */
export function withoutForeignNames(view: View, text: string, known: string): string {
  const hides = (namespace: string, name: string): boolean =>
    !(known.includes(namespace) && known.includes(name)) && namespacesWith(view, name).includes(namespace);
  return around(IMAGE, text, (part) => withoutPaths(view, part, hides));
}

/** `before` is the text that leads up to the word. */
function isForeignWord(view: View, word: string, before: string): boolean {
  const isCoined = /[a-z]/.test(word) && /[\d.-]/.test(word) && !VOCABULARY.has(word);
  if (!isCoined && !/((?<!\w)["'`]|namespace[ =:]+)$/i.test(before)) return false;
  const namespaces = [...namespacesWith(view, word), ...(isNamespace(view, word) ? [word] : [])];
  if (namespaces.some((namespace) => isShown(view.audience, { namespace }))) return false;
  // Nothing tells whose a pod was once it is gone.
  return (namespaces.length > 0 || /\bpod(s|\(s\))? ["'`]?$/i.test(before)) && !isFamiliar(view, word);
}

/**
 * Another program's words, such as an event's, for this view's audience. Read the original, and show this.
 * A plain word counts as a name only in quotes or after "namespace", since a workload may be called `node`.
 */
export function quoted(view: View, text: string): string {
  if (view.audience === 'all') return text;
  const unlessOwn = (whole: string, namespace: string): string =>
    isShown(view.audience, { namespace }) ? whole : HIDDEN;
  return withoutPaths(view, text, () => true)
    .replaceAll(KUBELET_NAME, unlessOwn)
    .replaceAll(SERVICE_HOST, unlessOwn)
    .replaceAll(SERVICE_ACCOUNT, unlessOwn)
    .replaceAll(UID, HIDDEN)
    .replaceAll(WORD, (word, at: number, whole: string) =>
      isForeignWord(view, word, whole.slice(Math.max(0, at - 12), at)) ? HIDDEN : word,
    );
}

/** The same, for words about a pod or a workload of the audience's own. */
export function quotedOfOwn(view: View, text: string): string {
  return around(IMAGE, text, (rest) => around(OWN_PART, rest, (part) => quoted(view, part)));
}
