import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const NEVER = /^(?:\.|node_modules$|dist$|test-results$)/;
const IMPORT = /from '(\.[^']+\.ts)'/g;
const TEST_CODE = /\b(?:testing|e2e|bench|conformance)[/\\]/;

export function testFiles(folder = '.'): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NEVER.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return testFiles(path);
      return /\.(?:test|spec)\.ts$/.test(path) ? [path] : [];
    });
}

/** Whether a test file, or any shared test code that it imports, matches. */
export function mentions(file: string, pattern: RegExp, seen = new Set<string>()): boolean {
  if (seen.has(file) || !existsSync(file)) return false;
  seen.add(file);
  const text = readFileSync(file, 'utf8');
  const imports = [...text.matchAll(IMPORT)].map(([, path = '']) => join(dirname(file), path));
  return pattern.test(text) || imports.some((path) => TEST_CODE.test(path) && mentions(path, pattern, seen));
}
