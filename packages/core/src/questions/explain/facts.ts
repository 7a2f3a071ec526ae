import type { Event } from '../../cluster/events.ts';
import type { View } from '../../cluster/view.ts';
import type { Analysis } from '../../placement/analysis.ts';
import type { Candidate } from './subject.ts';

/** Everything that the parts of one explanation are made from. */
export interface PodFacts {
  /** The whole view, with the pod in it. */
  readonly view: View;
  readonly candidate: Candidate;
  /** Perhaps made for another replica. */
  readonly analysis: Analysis;
  /** The subject's own, newest first. */
  readonly events: readonly Event[];
}
