import { LIMITS } from '../limits.ts';
import { tooDeep } from '../refusals.ts';
import type { DocumentSink } from './document.ts';
import type { Lines } from './lines.ts';
import { DOCUMENT_MARK, FENCE, isComplaint, isTerminalLine, LOG_START } from './noise.ts';
import { invalidYaml } from './parse-yaml.ts';
import { YamlDraft } from './yaml-draft.ts';
import { YamlScanner } from './yaml-scanner.ts';

const TOP_KEY = /^(apiVersion|kind|metadata|items):/;
const ITEMS_KEY = /^ *["']?items["']?:[ \t]*(&\S+[ \t]*)?(#.*)?\r?\n/;
const ITEM = /^ *-\s/;
const CONTENT = /\S/;

/** Of a line that starts at the margin, outside every value. */
function endsDocument(line: string, keys: ReadonlySet<string>): boolean {
  if (line.startsWith(LOG_START) || line.startsWith('\uFEFF') || FENCE.test(line) || isTerminalLine(line))
    return true;
  // Two outputs in a row, with no `---` between them.
  const isWhole = keys.has('apiVersion') && keys.has('kind') && keys.size > 2;
  return isWhole && /^(apiVersion|kind):/.test(line);
}

/** Tells a draft where the items are: under the document's `items`, or at its top. */
class ItemFinder {
  readonly #draft: YamlDraft;
  #topIndent: number | undefined;
  #itemIndent: number | undefined;
  #expectsItems = true;

  constructor(draft: YamlDraft) {
    this.#draft = draft;
  }

  /** Takes each line that starts outside quotes and brackets. */
  read(line: string): void {
    const indent = line.search(CONTENT);
    if (indent < 0 || line[indent] === '#') return;
    this.#topIndent ??= indent;
    if (this.#expectsItems && ITEM.test(line)) this.#itemIndent = indent;
    this.#expectsItems = false;
    if (indent === this.#itemIndent && ITEM.test(line)) this.#draft.startItem();
    else if (indent <= this.#topIndent) {
      this.#draft.endItems();
      this.#itemIndent = undefined;
      this.#expectsItems = ITEMS_KEY.test(line);
    }
  }
}

/** Reads the one YAML document that starts at the cursor. */
export async function readYaml(lines: Lines, sink: DocumentSink): Promise<void> {
  const draft = new YamlDraft(lines.file, sink);
  const items = new ItemFinder(draft);
  const scanner = new YamlScanner();
  const keys = new Set<string>();
  const firstLine = lines.line;
  let lastOutside = firstLine;
  for (; ; lines.advance()) {
    const line = lines.arrived() ?? (await lines.next());
    if (line === '' || DOCUMENT_MARK.test(line)) break;
    if (!scanner.isOpen) {
      lastOutside = lines.line;
      if (!line.startsWith(' ')) {
        // Standard error can land anywhere in a terminal's text.
        if (isComplaint(line)) {
          sink.complaint(line);
          continue;
        }
        if (lines.line > firstLine && endsDocument(line, keys)) break;
        const key = TOP_KEY.exec(line)?.[1];
        if (key) keys.add(key);
      }
      items.read(line);
    }
    draft.add(scanner.read(line), lines.line);
  }
  if (scanner.brackets > LIMITS.nesting) throw tooDeep(lines.file, lastOutside);
  if (scanner.isOpen)
    throw invalidYaml(lines.file, lastOutside, 'a quote or bracket is never closed', draft.text);
  draft.finish();
}
