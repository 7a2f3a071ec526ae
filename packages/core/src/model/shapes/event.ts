import { metadata } from './metadata.ts';
import { message, microTime, text, time } from './shape.ts';

const reference = message({ kind: [1, text], namespace: [2, text], name: [3, text], uid: [4, text] });

export const event = message({
  metadata: [1, metadata],
  involvedObject: [2, reference],
  reason: [3, text],
  message: [4, text],
  source: [5, message({ component: [1, text] })],
  lastTimestamp: [7, time],
  eventTime: [10, microTime],
  series: [11, message({ lastObservedTime: [2, microTime] })],
  related: [13, reference],
  reportingComponent: [14, text],
});
