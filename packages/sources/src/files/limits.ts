const MIB = 1024 ** 2;
const GIB = 1024 ** 3;

/** Each lies well above what the largest supported cluster produces. docs/files.md states them. */
export const LIMITS = {
  /** Everything that is read, after unpacking. */
  totalBytes: 16 * GIB,
  /** A zip's index is at its end, so one that is not a file on disk is held in memory. For all that are open. */
  zipBytes: 256 * MIB,
  /** Dumps shrink about 50 times, and deflate can do no better than 1,032. */
  unpackRatio: 500,
  /** Below this, any ratio is harmless. */
  ratioFromBytes: 64 * MIB,
  archiveDepth: 4,
  files: 500_000,
  objects: 2_000_000,
  /** etcd refuses an object of more than 1.5 MiB. */
  objectBytes: 16 * MIB,
  /** The line ends and punctuation of one object, which bound a parser's memory. A ConfigMap of `1,1,1` has 524,288. */
  objectMarks: 600_000,
  /** Items that name no kind wait, as text, until their list does. */
  waitingBytes: 256 * MIB,
  /** What the items of one YAML list keep for the items after them. */
  anchorBytes: 32 * MIB,
  snapshots: 1000,
  nesting: 200,
  /** The values that aliases may add to one YAML object. */
  aliasValues: 1_000_000,
} as const;

export function formatBytes(bytes: number): string {
  return bytes >= GIB ? `${bytes / GIB} GiB` : `${bytes / MIB} MiB`;
}
