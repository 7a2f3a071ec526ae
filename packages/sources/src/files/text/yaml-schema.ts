import { boolYaml11Tag, CORE_SCHEMA, defineScalarTag, mergeTag, NOT_RESOLVED } from 'js-yaml';

const INTEGER = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|\d+)$/i;

/** As Go reads them: `1_000` is a thousand, and `010` is eight. */
const goInteger = defineScalarTag('tag:yaml.org,2002:int', {
  implicit: true,
  implicitFirstChars: '-+0123456789'.split(''),
  identify: () => false,
  resolve(source: string) {
    const [, sign, digits] = INTEGER.exec(source.replaceAll('_', '')) ?? [];
    if (digits === undefined) return NOT_RESOLVED;
    const value = Number(digits.replace(/^0(?=[0-7]+$)/, '0o'));
    return sign === '-' ? -value : value;
  },
});

/** Kubernetes reads bare `yes` and `on` as booleans, and leaves timestamps as text. */
export const SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, goInteger, mergeTag);

/** kubectl reads a value with any other tag as if it had none, and a scalar as text. */
export const KNOWN_TAG = /^!!(str|int|float|bool|null|map|seq|merge)$/;
