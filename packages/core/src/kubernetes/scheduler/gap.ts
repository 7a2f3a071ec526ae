import { intern } from '../../base/intern.ts';
import type { View } from '../../cluster/view.ts';
import type { Kind } from '../../model/kinds.ts';

export type UnreadRule =
  | 'host-ports'
  | 'room'
  | 'topology-spread'
  | 'pod-affinity'
  | 'volume-limits'
  | 'free-storage'
  | 'free-volumes'
  | 'claim'
  | 'claim-volume'
  | 'claim-binding'
  | 'devices';

/** What a filter could not judge. Equal gaps are one object, so a set holds each once. */
export type Gap =
  | { readonly type: 'unread'; readonly kind: Kind; readonly rule: UnreadRule; readonly claim?: string }
  | { readonly type: 'unsized-nodes'; readonly nodes: readonly string[] }
  | { readonly type: 'undeclared-nodes'; readonly nodes: readonly string[] }
  | { readonly type: 'devices'; readonly why: string }
  | { readonly type: 'claim-not-made'; readonly claim: string };

export function gap(fields: Gap): Gap {
  return intern('gap', fields);
}

export function unread(kind: Kind, rule: UnreadRule, claim?: string): Gap {
  return gap({ type: 'unread', kind, rule, claim });
}

/** A pod that asks for devices seldom finds them by luck, so with such a gap it is not said to fit. */
export function isDeviceGap(each: Gap): boolean {
  return each.type === 'devices' || (each.type === 'unread' && each.rule === 'devices');
}

/** One gap for each of these kinds that is not complete. */
export function unreadOf(view: View, kinds: readonly Kind[], rule: UnreadRule): Gap[] {
  return kinds.filter((kind) => !view.isComplete(kind)).map((kind) => unread(kind, rule));
}
