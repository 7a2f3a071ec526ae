const CHARACTERS =
  "consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character";
const PATTERN = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const NAME_RULE = `must ${CHARACTERS} (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '${PATTERN}')`;
const VALUE_RULE = `a valid label must be an empty string or ${CHARACTERS} (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '(${PATTERN})?')`;
const SUBDOMAIN = String.raw`[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*`;
const PREFIX_RULE = `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '${SUBDOMAIN}')`;

/** Go measures a string in bytes. */
function lengthErrors(text: string, most: number): string[] {
  return new TextEncoder().encode(text).length > most ? [`must be no more than ${most} characters`] : [];
}

function patternErrors(text: string, pattern: string, rule: string): string[] {
  return new RegExp(`^(?:${pattern})$`).test(text) ? [] : [rule];
}

/** kubectl's reasons for refusing a value, word for word, since scripts match on them. */
export function kubectlValueErrors(value: string): string[] {
  return [...lengthErrors(value, 63), ...patternErrors(value, PATTERN, VALUE_RULE)];
}

function prefixErrors(prefix: string): string[] {
  if (prefix === '') return ['must be non-empty'];
  return [...lengthErrors(prefix, 253), ...patternErrors(prefix, SUBDOMAIN, PREFIX_RULE)];
}

/** kubectl's reasons for refusing a key. */
export function kubectlKeyErrors(key: string): string[] {
  const [name = '', prefix, ...extra] = key.split('/').toReversed();
  if (extra.length > 0)
    return [
      `a qualified name ${NAME_RULE} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ];
  const nameErrors = [
    ...(name === '' ? ['must be non-empty'] : lengthErrors(name, 63)),
    ...patternErrors(name, PATTERN, NAME_RULE),
  ];
  return [
    ...(prefix === undefined ? [] : prefixErrors(prefix)).map((error) => `prefix part ${error}`),
    ...nameErrors.map((error) => `name part ${error}`),
  ];
}
