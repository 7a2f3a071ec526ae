export type { ClusterIdentity, Freshness, Source, SourceOptions, SourceStatus } from './source.ts';
export { stateFolder } from './state-folder.ts';
