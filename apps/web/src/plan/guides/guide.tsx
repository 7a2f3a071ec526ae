import type { ReactNode } from 'react';
import type { GuideRequest } from '../panel-store.ts';
import { ControlPlaneGuide } from './control-plane.tsx';
import { DedicateGuide } from './dedicate.tsx';
import { MaintenanceGuide } from './maintenance.tsx';

export default function Guide({ request }: { readonly request: GuideRequest }): ReactNode {
  switch (request.guide) {
    case 'dedicate':
      return <DedicateGuide where={request} />;
    case 'maintenance':
      return <MaintenanceGuide where={request} />;
    case 'control-plane':
      return <ControlPlaneGuide />;
  }
}
