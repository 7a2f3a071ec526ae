import type { Defect } from '../../../model/object.ts';
import type { FieldPath } from '../../../model/field-path.ts';

/** A defect whose place in the file has not been looked up. */
export type RawDefect = Omit<Defect, 'path' | 'line'> & { readonly path: FieldPath };
