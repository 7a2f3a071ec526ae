import { LIMITS } from '../limits.ts';
import { tooDense } from '../refusals.ts';

/** Every value of JSON or YAML comes with one of these, and costs a parser a hundred times its bytes. */
const MARK = /[\n\r,:?[{]|-[ \t]/g;

/** Refuses a text that could hold too many values, before it is parsed. */
export function checkDensity(file: string, line: number, text: string): void {
  if (text.length <= LIMITS.objectMarks) return;
  MARK.lastIndex = 0;
  for (let marks = 1; MARK.test(text); marks++) if (marks > LIMITS.objectMarks) throw tooDense(file, line);
}
