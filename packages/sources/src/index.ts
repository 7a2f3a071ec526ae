export type {
  ClusterIdentity,
  Freshness,
  Person,
  Reviewer,
  Source,
  SourceOptions,
  SourceStatus,
} from './source.ts';
export { stateFolder } from './state-folder.ts';
