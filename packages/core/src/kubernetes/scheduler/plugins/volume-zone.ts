import type { Blocker } from '../blocker.ts';
import { mountsOf, notFound } from '../claims.ts';
import { unlessEmpty, type Filter, type Plugin, type Prepared } from '../plugin.ts';

const KEYS = ['failure-domain.beta.kubernetes.io', 'topology.kubernetes.io'].flatMap((prefix) => [
  `${prefix}/zone`,
  `${prefix}/region`,
]);

const filter: Filter = {
  reads: { pod: ['volumes', 'mounts'], kinds: ['PersistentVolumeClaim', 'PersistentVolume'] },
  prepare(pod, view) {
    if (pod.volumes.length === 0) return {};
    let rejection: Prepared['rejection'];
    const needs: { blocker: Extract<Blocker, { type: 'volume-zone' }>; fallback: string }[] = [];
    for (const { name, claim, volume: mounted } of mountsOf(view, pod)) {
      const volumeName = mounted.persistentVolumeClaim && claim?.spec?.volumeName;
      if (volumeName === undefined) continue;
      const volume = view.get('PersistentVolume', volumeName);
      if (!volume && view.isComplete('PersistentVolume')) {
        rejection ??= {
          type: 'volume-missing',
          claim: name,
          message: notFound('persistentvolume', volumeName),
        };
      }
      for (const key of KEYS) {
        const zones = volume?.labels[key]?.split('__');
        if (!zones || zones.includes('')) continue;
        const fallback = key.replace('failure-domain.beta.', 'topology.');
        needs.push({
          blocker: { type: 'volume-zone', claim: name, volume: volumeName, key, zones },
          fallback,
        });
      }
    }
    if (needs.length === 0) return { rejection };
    return {
      test({ node: { labels } }) {
        // A node with no zone or region at all is taken to be in a cluster of one zone.
        if (!KEYS.some((key) => key in labels)) return undefined;
        const unmet = needs.filter(
          ({ blocker, fallback }) => !blocker.zones.includes(labels[blocker.key] ?? labels[fallback] ?? ''),
        );
        return unlessEmpty(unmet.map(({ blocker }) => blocker));
      },
      rejection,
    };
  },
};

export const volumeZone: Plugin = { name: 'VolumeZone', filter };
