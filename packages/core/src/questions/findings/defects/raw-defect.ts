import type { Defect } from '../../../model/object.ts';
import type { FieldPath } from '../../../providers/pools/owner-link.ts';

/** A defect whose place in the file has not been looked up. */
export type RawDefect = Omit<Defect, 'path' | 'line'> & { readonly path: FieldPath };
