export { NEW_NODE_LABELS } from '../providers/autoscalers/new-node.ts';
export { diffOf, viewsOf, type Diff } from './diff/diff.ts';
export { diffDoc, diffVerdict } from './diff/document.ts';
export { diffJsonOf, diffReportOf } from './diff/report.ts';
export { isCutShort, leftOut, nodesInText, spansOf } from './document/build.ts';
export type { Block, Card, Doc, Items, Span, Text, Tone } from './document/document.ts';
export { toMarkdown } from './document/markdown.ts';
export type { Deletions, Picture } from './document/picture.ts';
export { explanationDoc, readiness, shortExplanationDoc } from './explanation/document.ts';
export { fixOutcome } from './explanation/fixes.ts';
export { NEW_NODE_LOOKS, stateBadge, STATES } from './explanation/looks.ts';
export { explanationJsonOf, explanationReportOf } from './explanation/report.ts';
export { needsCure, type SoughtCure } from './impact/cure.ts';
export { describeNodes, impactBlocks, impactDoc } from './impact/document.ts';
export { impactJsonOf, whatIfJsonOf } from './impact/json.ts';
export { SIMULATION } from './impact/outcomes.ts';
export { impactReportOf } from './impact/report.ts';
export { flowEnds, fullness, groupLabel, poolLabel } from './impact/room.ts';
export { notes } from './impact/warnings.ts';
export { leadOf } from './explanation/lead.ts';
export { drainPreviewOf, whatIfOf, whatIfReportOf, type Asked } from './impact/what-if-report.ts';
export { drainCommandBlocks, whatIfBlocks, whatIfDoc, whatIfVerdict } from './impact/what-if.ts';
export {
  basisNotes,
  changeWords,
  entryDoc,
  entryTitle,
  fateWords,
  lossOf,
  writerOf,
} from './timeline/document.ts';
export { timelineJsonOf, utcTime } from './timeline/json.ts';
export { needsAdministrator } from './explanation/request.ts';
