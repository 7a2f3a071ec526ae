import { memoize } from '../../../base/memoize.ts';
import type { HostPort, Pod } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import { unlessEmpty, type Filter, type Plugin } from '../plugin.ts';
import { unreadOf } from '../gap.ts';

/** Only `0.0.0.0` is a wildcard; `::` is not. */
function clash(a: HostPort, b: HostPort): boolean {
  return (
    a.port === b.port &&
    a.protocol === b.protocol &&
    (a.ip === b.ip || a.ip === '0.0.0.0' || b.ip === '0.0.0.0')
  );
}

const portHolders = memoize((pods: readonly Pod[]): readonly Pod[] =>
  pods.filter(({ spec }) => spec.hostPorts.length > 0),
);

const filter: Filter = {
  reads: { pod: ['spec'] },
  prepare({ spec }, view) {
    if (spec.hostPorts.length === 0) return {};
    return {
      test({ pods }) {
        const holders = portHolders(pods);
        const blockers: Blocker[] = [];
        for (const port of spec.hostPorts) {
          const holder = holders.find((other) => other.spec.hostPorts.some((held) => clash(held, port)));
          if (holder) blockers.push({ type: 'host-port', port, holder });
        }
        return unlessEmpty(blockers);
      },
      notChecked: unreadOf(view, ['Pod'], 'host-ports'),
    };
  },
};

export const nodePorts: Plugin = { name: 'NodePorts', filter };
