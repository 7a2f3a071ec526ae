export type { ClusterIdentity, Freshness, Source, SourceOptions, SourceStatus } from './source.ts';
