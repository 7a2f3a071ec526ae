import { LIMITS } from '../limits.ts';
import { tooDense } from '../refusals.ts';

/** Every value of JSON or YAML comes with one of these, and costs a parser a hundred times its bytes. */
const MARK = /[\n\r,:?&[{]|-[ \t]/g;
/** These start a collection or an anchor, which costs twice as much. */
const DOUBLE = '?&[{';

/** Refuses a text that could hold too many values, before it is parsed. */
export function checkDensity(file: string, line: number, text: string): void {
  if (text.length * 2 <= LIMITS.objectMarks) return;
  let marks = 0;
  for (MARK.lastIndex = 0; MARK.test(text);) {
    marks += DOUBLE.includes(text.charAt(MARK.lastIndex - 1)) ? 2 : 1;
    if (marks > LIMITS.objectMarks) throw tooDense(file, line);
  }
}
