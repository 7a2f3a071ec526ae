import { counted, listed } from '../base/text/phrases.ts';
import type { Audience } from '../cluster/audience.ts';
import type { DeviceShortage } from '../kubernetes/scheduler/blocker.ts';
import { formatTaint } from '../model/taints/identity.ts';
import { namesFor } from './names.ts';

type Shortages = readonly [DeviceShortage, ...DeviceShortage[]];

const MOST_HOLDERS = 8;

function be(count: number): string {
  return count === 1 ? 'is' : 'are';
}

function holderNames(audience: Audience, held: readonly string[]): string {
  const holders = [...new Set(held)].toSorted().map((key) => {
    const slash = key.indexOf('/');
    return { namespace: key.slice(0, Math.max(0, slash)), name: key.slice(slash + 1) };
  });
  return holders.length > MOST_HOLDERS ? counted(holders.length, 'pod') : namesFor(audience, holders, 'pod');
}

/** "gpu-2 is tainted unhealthy:NoSchedule, and the other 3 are held by ml/train". */
function takenClause(audience: Audience, all: Shortages): string {
  const [tainted, held] = [all.flatMap((each) => each.tainted), all.flatMap((each) => each.held)];
  const free = all.reduce((sum, { selected }) => sum + selected, 0) - tainted.length - held.length;
  const which =
    all.length === 1 ? listed(tainted.map(({ device }) => device)) : counted(tainted.length, 'device');
  const taints = listed([...new Set(tainted.map(({ taint }) => formatTaint(taint)))]);
  let subject = counted(held.length, 'device');
  if (free === 0 && tainted.length > 0) subject = `the other ${held.length === 1 ? 'one' : held.length}`;
  else if (free === 0) subject = held.length === 1 ? 'the only device' : `all ${subject}`;
  return [
    tainted.length > 0 && `${which} ${be(tainted.length)} tainted ${taints}`,
    held.length > 0 && `${subject} ${be(held.length)} held by ${holderNames(audience, held)}`,
  ]
    .filter(Boolean)
    .join(', and ');
}

/** A clause that reads well after "On node-1,". There is one shortage for each node. */
export function devicesClause(audience: Audience, all: Shortages): string {
  const [{ claim, deviceClassName, why, wanted, attribute }] = all;
  const needs = `claim ${claim} needs ${counted(wanted, 'device')} of class ${deviceClassName}`;
  switch (why) {
    case 'none':
      return `no device of class ${deviceClassName} is published`;
    case 'unselected':
      return `no device of class ${deviceClassName} matches the selectors of claim ${claim}`;
    case 'few': {
      const most = all.reduce((largest, { selected }) => Math.max(largest, selected), 0);
      return `${needs}, and ${all.length > 1 ? 'at most' : 'only'} ${most} ${most === 1 ? 'matches' : 'match'}`;
    }
    case 'taken':
      return `${takenClause(audience, all)} (${needs})`;
    case 'together':
      return attribute === undefined
        ? "the free devices cannot meet all of the pod's requests at once"
        : `no choice of the free devices meets the constraint of claim ${claim} on ${attribute}`;
  }
}
