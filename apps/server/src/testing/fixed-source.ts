/** A source that shows one view and never changes. */
export function fixedSource(view) {
  return {
    status: () => ({
      type: 'files',
      name: 'sample',
      freshness: { state: 'fixed' },
      ready: true,
      edit: { allowed: false, reason: '' },
      notices: [],
    }),
    view: () => view,
    loaded: async () => {},
    subscribe: () => () => {},
    events: async () => [],
    close: async () => {},
  };
}
