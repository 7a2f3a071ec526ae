import { metadata } from './metadata.ts';
import { quantities } from './node.ts';
import { list, message, text, textOrEmpty } from './shape.ts';

export const limitRangeItem = message({
  type: [1, text],
  max: [2, quantities],
  min: [3, quantities],
  default: [4, quantities],
  defaultRequest: [5, quantities],
  maxLimitRequestRatio: [6, quantities],
});

export const limitRange = message({
  metadata: [1, metadata],
  spec: [2, message({ limits: [1, list(limitRangeItem)] })],
});

export const quotaScope = message({
  scopeName: [1, text],
  operator: [2, text],
  values: [3, list(textOrEmpty)],
});

export const resourceQuota = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      hard: [1, quantities],
      scopes: [2, list(text)],
      scopeSelector: [3, message({ matchExpressions: [1, list(quotaScope)] })],
    }),
  ],
  status: [3, message({ used: [2, quantities] })],
});
