import type { ReactNode } from 'react';
import type { GuideRequest } from '../panel-store.ts';
import { ControlPlaneGuide } from './control-plane.tsx';
import { DedicateGuide } from './dedicate.tsx';
import { MaintenanceGuide } from './maintenance.tsx';
import { RetireGuide } from './retire.tsx';
import { WhatIfPanel } from './what-if.tsx';

export default function Guide({ request }: { readonly request: GuideRequest }): ReactNode {
  switch (request.guide) {
    case 'what-if':
      return <WhatIfPanel where={request} />;
    case 'retire':
      return <RetireGuide where={request} />;
    case 'dedicate':
      return <DedicateGuide where={request} />;
    case 'maintenance':
      return <MaintenanceGuide where={request} />;
    case 'control-plane':
      return <ControlPlaneGuide />;
  }
}
