import { counted } from '../../../base/text/phrases.ts';
import { quoted } from '../../../cluster/foreign-text.ts';
import { parseTime } from '../../../cluster/projection/project-meta.ts';
import type { View } from '../../../cluster/view.ts';
import { nameKey } from '../../../model/object.ts';
import type { Plain, Pod } from '../../../model/records.ts';
import { claimNamesOf } from '../../../model/volumes.ts';
import type { Hit, Rule } from '../rule.ts';
import { duration, secondsSince } from '../wording.ts';

const WAIT_SECONDS = 10 * 60;

type Attachment = Plain<'VolumeAttachment'>;

interface AttachmentHit extends Hit {
  readonly attachment: Attachment;
  readonly doing: 'attaching to' | 'detaching from';
  readonly seconds: number | undefined;
  readonly error: string | undefined;
}

function podsOfVolume(view: View, { spec }: Attachment): readonly Pod[] {
  const claim = view.get('PersistentVolume', spec?.source?.persistentVolumeName ?? '')?.spec?.claimRef;
  const key = nameKey(claim?.namespace ?? '', claim?.name ?? '');
  return view
    .podsOn(spec?.nodeName ?? '')
    .filter((pod) => claimNamesOf(pod).some((name) => nameKey(pod.namespace, name) === key));
}

export const stuckVolumeAttachment: Rule<Attachment, AttachmentHit> = {
  id: 'stuck-volume-attachment',
  severity: 'warning',
  summary: 'A CSI volume that is stuck attaching or detaching',
  subjects: (view) => view.all('VolumeAttachment').values(),
  check(attachment, view) {
    const { spec, status, created, deleting } = attachment;
    if (deleting === undefined && status?.attached) return [];
    const doing = deleting === undefined ? 'attaching to' : 'detaching from';
    const error = deleting === undefined ? status?.attachError : status?.detachError;
    const seconds = secondsSince(view, deleting ?? created ?? parseTime(error?.time));
    if (seconds === undefined ? !error : seconds < WAIT_SECONDS) return [];
    const node = view.node(spec?.nodeName ?? '');
    const objects = node ? [node, attachment] : [attachment];
    return [
      { cause: `${doing} ${spec?.nodeName}`, objects, attachment, doing, seconds, error: error?.message },
    ];
  },
  describe(hits, view) {
    const [{ attachment, doing }] = hits;
    const error = hits.flatMap((hit) => hit.error ?? []).toSorted()[0];
    const said = error ? ` The driver says: ${quoted(view, error).slice(0, 300)}` : '';
    return {
      related: hits.flatMap((hit) => podsOfVolume(view, hit.attachment)),
      message: `${counted(hits.length, 'volume has', 'volumes have')} been stuck ${doing} node ${attachment.spec?.nodeName} ${duration(hits)}. CSI drivers set no taint for this, so more pods may be sent there.${said}`,
      fix: `Read the log of the ${attachment.spec?.attacher ?? 'CSI'} controller. If the fault is the node's, cordon and drain it, then reboot or replace it.`,
    };
  },
};
