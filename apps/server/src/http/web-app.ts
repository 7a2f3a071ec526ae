import { existsSync } from 'node:fs';
import { join } from 'node:path';
import express, { Router } from 'express';

/** The built files, and the page itself for every path that the browser's router owns. */
export function webApp(root: string): Router {
  const router = Router();
  router.use('/assets', express.static(join(root, 'assets'), { immutable: true, maxAge: '1y' }));
  router.use(express.static(root, { index: false }));
  router.get(/^(?!\/assets\/)/, (_request, response) => {
    if (existsSync(join(root, 'index.html'))) response.sendFile('index.html', { root });
    else response.status(503).type('text').send('The web app has not been built. Run "npm run build".\n');
  });
  return router;
}
