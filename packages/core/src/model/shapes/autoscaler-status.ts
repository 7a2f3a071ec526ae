import { metadata } from './metadata.ts';
import { message, refine, text } from './shape.ts';

export const AUTOSCALER_STATUS = { namespace: 'kube-system', name: 'cluster-autoscaler-status' };

const KEPT_LINE =
  /^\s*(- |(nodeGroups|name|health|scaleUp|status|cloudProviderTarget|m..Size|errorMessage):)/i;

/** The rest holds times that change every few seconds, and each change would be a new revision. */
function groupLines(status: string): string | undefined {
  const lines = status.split('\n').filter((line) => KEPT_LINE.test(line));
  const start = lines.findIndex((line) => /^nodeGroups:/i.test(line));
  return start < 0 ? undefined : lines.slice(start).join('\n');
}

export const autoscalerStatus = message({
  metadata: [0, metadata],
  data: [0, message({ status: [0, refine(text, groupLines)] })],
});
