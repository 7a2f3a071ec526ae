import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { useOfferedGuides } from './guides/guide-names.ts';
import { usePlanActions } from './use-plan-actions.ts';

/** Apart from the menu, so that it asks the server only while that is open. */
function GuideItems(): ReactNode {
  const { openGuide, disabledReason } = usePlanActions();
  return useOfferedGuides().map(({ guide, title, detail, icon }) => (
    <MenuItem
      key={guide}
      icon={icon}
      detail={detail}
      disabledReason={disabledReason}
      onAction={() => openGuide({ guide })}
    >
      {`${title}…`}
    </MenuItem>
  ));
}

export function PlanMenu(): ReactNode {
  const { openEditor, disabledReason } = usePlanActions();
  return (
    <Menu trigger={<Button icon="edit">Plan</Button>} placement="bottom end">
      <MenuItem
        icon="edit"
        detail="Add, change or remove a taint; cordon or uncordon"
        disabledReason={disabledReason}
        onAction={() => openEditor()}
      >
        Edit taints…
      </MenuItem>
      <MenuSeparator />
      <GuideItems />
    </Menu>
  );
}
