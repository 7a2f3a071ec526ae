export { NEW_NODE_LABELS } from '../providers/autoscalers/new-node.ts';
export { leftOut, nodesInText, spansOf } from './document/build.ts';
export type { Block, Card, Doc, Items, Span, Text, Tone } from './document/document.ts';
export { toMarkdown } from './document/markdown.ts';
export type { Picture } from './document/picture.ts';
export { explanationDoc, shortExplanationDoc } from './explanation/document.ts';
export { NEW_NODE_LOOKS, stateBadge, STATES } from './explanation/looks.ts';
export { explanationJsonOf, explanationReportOf } from './explanation/report.ts';
