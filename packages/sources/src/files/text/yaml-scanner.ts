const ENTRY = /[-?:]([ \t]+|(?=[\r\n]|$))/y;
const PROPERTIES = /([&!]\S*[ \t]*){0,2}/y;
/** YAML allows a key 1,024 characters. */
const KEY =
  /("([^"\\]|\\.){0,1024}"|'([^']|''){0,1024}'|[^"'[{#]((?![ \t]#)[^\n]){0,1024}?)[ \t]*:([ \t]+|(?=[\r\n]|$))/y;
const FLOW_PROPERTY = /[^\s,[\]{}]*/y;

/** Where the pattern's match at `at` ends, or -1. */
function endOf(pattern: RegExp, line: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(line) ? pattern.lastIndex : -1;
}

function isSpace(character: string | undefined): boolean {
  return character === undefined || character <= ' ';
}

/** Follows one YAML document line by line, just closely enough to know whether the next line is inside a value. */
export class YamlScanner {
  /** The column of the key or dash whose value is being read. */
  #parent = -1;
  /** A block scalar or a plain one has begun, and owns every line that is indented beyond its parent. */
  #inScalar = false;
  #quote: string | undefined;
  #brackets = 0;
  /** Between brackets, in a scalar with no quotes. */
  #inPlain = false;

  /** Within quotes or brackets, where a line may hold anything at any column. */
  get isOpen(): boolean {
    return this.#quote !== undefined || this.#brackets > 0;
  }

  get brackets(): number {
    return this.#brackets;
  }

  /** Returns the line, indented as YAML 1.2 demands: kubectl takes any indentation within quotes and brackets. */
  read(line: string): string {
    let indent = 0;
    while (line[indent] === ' ') indent++;
    if (this.isOpen) {
      this.#readFlow(line, indent);
      return indent > this.#parent ? line : ' '.repeat(this.#parent + 1 - indent) + line;
    }
    if (!(this.#inScalar && indent > this.#parent) && line.trim() !== '') this.#readBlock(line, indent);
    return line;
  }

  #readBlock(line: string, indent: number): void {
    let at = indent;
    for (let end = endOf(ENTRY, line, at); end >= 0; end = endOf(ENTRY, line, at)) {
      this.#parent = at;
      at = end;
    }
    let value = endOf(PROPERTIES, line, at);
    const afterKey = endOf(KEY, line, value);
    if (afterKey >= 0) {
      this.#parent = at;
      value = endOf(PROPERTIES, line, afterKey);
    }
    const first = line[value] ?? '#';
    const isFlow = `"'[{`.includes(first);
    this.#inScalar = !isFlow && first !== '#' && !isSpace(first);
    if (isFlow) this.#readFlow(line, value);
  }

  #readFlow(line: string, from: number): void {
    let at = from;
    do at = this.#quote ? this.#readQuoted(line, at) : this.#readToken(line, at);
    while (at < line.length && this.isOpen);
  }

  #readQuoted(line: string, from: number): number {
    for (let at = from; at < line.length; at++) {
      if (this.#quote === '"' ? line[at] === '\\' : line.startsWith("''", at)) at++;
      else if (line[at] === this.#quote) {
        this.#quote = undefined;
        return at + 1;
      }
    }
    return line.length;
  }

  #readToken(line: string, at: number): number {
    const character = line[at] ?? ' ';
    if (isSpace(character)) return at + 1;
    if (character === '#' && isSpace(line[at - 1])) return line.length;
    if ('[{,}]'.includes(character)) {
      if (character !== ',') this.#brackets += '[{'.includes(character) ? 1 : -1;
      this.#inPlain = false;
    } else if (this.#inPlain) this.#inPlain = character !== ':' || !isSpace(line[at + 1]);
    else if ('&!'.includes(character)) return endOf(FLOW_PROPERTY, line, at);
    else if (`"'`.includes(character)) this.#quote = character;
    else this.#inPlain = !':?'.includes(character);
    return at + 1;
  }
}
