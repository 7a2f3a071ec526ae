import { buildCli } from './cli.ts';
import { buildWeb } from './web.ts';

const only = process.argv[2];
if (only !== 'web') await buildCli();
if (only !== 'cli') await buildWeb();
