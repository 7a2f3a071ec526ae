/** Every wait of a live source, in milliseconds. Tests shorten them. */
export const TIMING = {
  /** For a connection and its TLS handshake. */
  connect: 10_000,
  /** Of silence in a small request. */
  request: 20_000,
  /** Of silence in a list. An API server gives up on one after a minute. */
  list: 70_000,
  /**
   * How long a watch of nodes or pods is asked to last, at most. A quiet watch sends nothing, so its punctual
   * end is the only proof that the connection works. Other kinds' last longer.
   */
  watch: 20_000,
  /** How late that end may be, and the start of the next watch. */
  watchGrace: 5000,
  /** How long a reopened watch must hold before the data counts as live. */
  settle: 300,
  firstRetry: 250,
  lastRetry: 15_000,
  /** The least time between lists, where there is no right to watch. */
  poll: 5000,
  /** Between checks for new rights and newly installed kinds. */
  recheck: 60_000,
  /** Between reads of token and certificate files, which are rotated well before they expire. */
  credentialFile: 60_000,
  /** For a credential plugin. */
  plugin: 30_000,
  /** For a credential plugin that a person may be answering. */
  pluginPrompt: 180_000,
  /** The least time between two runs of a plugin that fails, or whose credentials are refused. */
  pluginRest: 5000,
  /** For events, which only add to an answer and must not hold it up for long. */
  events: 5000,
  eventCache: 10_000,
};

export type Timing = Readonly<typeof TIMING>;
