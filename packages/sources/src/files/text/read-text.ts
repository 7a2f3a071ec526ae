import type { Cursor } from '../bytes/cursor.ts';
import { broken, cutShort, notObjects } from '../refusals.ts';
import type { DocumentSink } from './document.ts';
import { Lines } from './lines.ts';
import {
  DOCUMENT_MARK,
  FENCE,
  HELM_SOURCE,
  isComplaint,
  isTerminalLine,
  LOG_END,
  LOG_START,
  outputForPeople,
} from './noise.ts';
import { readJson } from './read-json.ts';
import { readYaml } from './read-yaml.ts';

const BYTE_ORDER_MARK = '\uFEFF';
const JSON_START = /^[ \t]*(\{\s*["}]|\[\s*(\{\s*["}]|\])|[{[]\s*$)/;
/** A flow collection, or a key as Kubernetes writes them. Prose such as `Note:` starts with a capital. */
const YAML_START =
  /^[ \t]*([{]|\[\s*[{[]|&\w|!!\w|(- +)?(["'][^"'\n]+["']|[a-z_.$][\w./-]*|<<) *:(\s|$)|- +[{&]|-\s+apiVersion:)/;
const JSON_FRAGMENT = /"\s*:\s*["{[\d]|^\s*[\]},]/;

/** Reads every JSON value and YAML document in a text, and steps over what terminals and people put around them. */
export async function readText(file: string, cursor: Cursor, sink: DocumentSink): Promise<void> {
  const lines = new Lines(file, cursor);
  let hasData = false;
  let isMarkdown = false;
  let forPeople: string | undefined;
  for (;;) {
    await lines.skipBlank();
    const next = await lines.peek();
    if (next === '') break;
    const { line } = lines;
    if (next.startsWith(BYTE_ORDER_MARK)) cursor.take(Buffer.byteLength(BYTE_ORDER_MARK));
    else if (DOCUMENT_MARK.test(next)) {
      cursor.take('---'.length);
      sink.template(undefined);
    } else if (next.startsWith(LOG_START)) {
      if (!(await lines.skipPast(LOG_END)))
        throw cutShort(file, lines.line, `in the log that starts on line ${line}`);
      await lines.take();
    } else if (JSON_START.test(next) || (YAML_START.test(next) && !isComplaint(next))) {
      await (JSON_START.test(next) ? readJson(lines, sink) : readYaml(lines, sink));
      hasData = true;
    } else {
      const text = await lines.take();
      const template = HELM_SOURCE.exec(text)?.[1];
      if (template) sink.template(template);
      forPeople ??= outputForPeople(text);
      if (text.startsWith('Name:') && forPeople) throw notObjects(file, forPeople);
      isMarkdown ||= FENCE.test(text);
      if (isComplaint(text)) sink.complaint(text);
      if (/^\s*(#|%|$)/.test(text) || FENCE.test(text) || isTerminalLine(text)) continue;
      // Anything may stand above the data. Below it, a stray line may be what is left of an object.
      if (JSON_FRAGMENT.test(text) || (hasData && !isMarkdown && !forPeople)) {
        throw broken(file, line, 'this line is not part of any JSON or YAML object');
      }
    }
  }
  if (forPeople && !hasData) throw notObjects(file, forPeople);
}
