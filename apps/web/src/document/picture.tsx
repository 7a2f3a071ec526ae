import type { Picture } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Row } from '../ui/layout.tsx';
import { TolerationChip } from '../ui/toleration-chip.tsx';
import { EvictionTimeline } from './eviction-timeline.tsx';
import { Funnel } from './funnel.tsx';
import { NodeChanges } from './node-changes.tsx';
import { FlowPicture, RoomPicture } from './room.tsx';

export function PictureView({ picture }: { readonly picture: Picture }): ReactNode {
  switch (picture.of) {
    case 'deletions':
      return <EvictionTimeline {...picture} />;
    case 'changes':
      return <NodeChanges {...picture} />;
    case 'room':
      return <RoomPicture {...picture} />;
    case 'flows':
      return <FlowPicture {...picture} />;
    case 'funnel':
      return <Funnel {...picture} />;
    case 'tolerations':
      return (
        <Row gap={1}>
          {picture.tolerations.map(({ toleration, addedBy }, index) => (
            <TolerationChip key={index} toleration={toleration} added={addedBy !== undefined} wrap />
          ))}
        </Row>
      );
  }
}
