import type { ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { useSearchParams } from '../../state/location.ts';
import { Page } from '../../ui/layout.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { DevicesTab } from './device-taints.tsx';
import { NodeDrawer } from './nodes/node-drawer.tsx';
import { NodesTab } from './nodes/nodes-tab.tsx';
import { PoolDrawer } from './pools/pool-drawer.tsx';
import { PoolsTab } from './pools/pools-tab.tsx';
import { CatalogueTab } from './taint-list/catalogue-tab.tsx';
import { TaintDrawer } from './taint-list/taint-drawer.tsx';
import { TaintsTab } from './taint-list/taints-tab.tsx';

const TABS = ['taints', 'nodes', 'pools', 'devices', 'catalogue'] as const;

function OpenDrawer(): ReactNode {
  const [{ node, taint, pool }, setParams] = useSearchParams();
  const close = (): void => setParams({ node: undefined, taint: undefined, pool: undefined });
  if (node) return <NodeDrawer key={node} name={node} onClose={close} />;
  if (taint) return <TaintDrawer key={taint} id={taint} onClose={close} />;
  return pool && <PoolDrawer key={pool} id={pool} onClose={close} />;
}

export default function TaintsScreen(): ReactNode {
  const [params, setParams] = useSearchParams();
  const tab = TABS.find((name) => name === params.view) ?? 'taints';
  const counts = useQuestion('POST /sources/:source/taints/counts', {}).data;
  return (
    <Page title="Taints" fill={tab === 'nodes'}>
      <Tabs
        label="Views"
        value={tab}
        onChange={(value) => setParams({ view: value, q: undefined, page: undefined }, { push: true })}
        tabs={[
          { value: 'taints', label: 'Taints', count: counts?.taints },
          { value: 'nodes', label: 'Nodes', count: counts?.nodes },
          { value: 'pools', label: 'Pools', count: counts?.pools },
          ...(counts?.deviceTaints || tab === 'devices'
            ? [{ value: 'devices' as const, label: 'Devices', count: counts?.deviceTaints }]
            : []),
          { value: 'catalogue', label: 'Catalogue' },
        ]}
      >
        {tab === 'taints' && <TaintsTab />}
        {tab === 'nodes' && <NodesTab />}
        {tab === 'pools' && <PoolsTab />}
        {tab === 'devices' && <DevicesTab />}
        {tab === 'catalogue' && <CatalogueTab />}
      </Tabs>
      <OpenDrawer />
    </Page>
  );
}
