import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openApiDocument, ROUTES } from '@taintmap/api';
import { ROOT } from './build/root.ts';

writeFileSync(join(ROOT, 'docs/openapi.json'), `${JSON.stringify(openApiDocument(ROUTES), undefined, 1)}\n`);
