import { memoize } from '../../../base/memoize.ts';
import { hostPortsOf } from '../../../cluster/projection/project-pod.ts';
import { withImpliedNeeds } from '../../../cluster/projection/pod-defaults.ts';
import type { HostPort, Pod, PodSpec } from '../../../model/records.ts';
import { releaseOf } from '../../releases.ts';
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

const portsWithoutSidecars = memoize(({ fields }: PodSpec): readonly HostPort[] =>
  hostPortsOf({ containers: withImpliedNeeds(fields).containers }),
);

const filter: Filter = {
  reads: { pod: ['spec'] },
  prepare({ spec }, view) {
    if (spec.hostPorts.length === 0) return {};
    const portsOf = releaseOf(view).countsSidecarPorts
      ? (each: PodSpec) => each.hostPorts
      : portsWithoutSidecars;
    return {
      test({ pods }) {
        const holders = portHolders(pods);
        const blockers: Blocker[] = [];
        for (const port of portsOf(spec)) {
          const holder = holders.find((other) => portsOf(other.spec).some((held) => clash(held, port)));
          if (holder) blockers.push({ type: 'host-port', port, holder });
        }
        return unlessEmpty(blockers);
      },
      notChecked: unreadOf(view, ['Pod'], 'host-ports'),
    };
  },
};

export const nodePorts: Plugin = { name: 'NodePorts', filter };
