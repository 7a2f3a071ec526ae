import type { ReactNode } from 'react';
import { useIsLimited } from '../../api/status.ts';
import { useSearchParams } from '../../state/location.ts';
import { Page } from '../../ui/layout.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { ChangesTab } from './changes-tab.tsx';
import { EditsTab } from './edits/edits-tab.tsx';

export default function TimelineScreen(): ReactNode {
  const [{ view }, setParams] = useSearchParams();
  const tab = view === 'edits' ? view : 'changes';
  if (useIsLimited())
    return (
      <Page
        title="Timeline"
        description="Who changed which taint. Deleted pods of other teams are only counted."
      >
        <ChangesTab />
      </Page>
    );
  return (
    <Page title="Timeline">
      <Tabs
        label="Views"
        value={tab}
        onChange={(value) =>
          setParams({ view: value === 'edits' ? value : undefined, page: undefined }, { push: true })
        }
        tabs={[
          { value: 'changes', label: 'All changes' },
          { value: 'edits', label: 'Edits with taintmap' },
        ]}
      >
        {tab === 'edits' ? <EditsTab /> : <ChangesTab />}
      </Tabs>
    </Page>
  );
}
