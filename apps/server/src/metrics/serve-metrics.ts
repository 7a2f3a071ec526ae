import type { RequestHandler } from 'express';
import type { Services } from '../handler.ts';
import { endOf } from '../http/end-of.ts';
import type { Slicer } from '../slices.ts';

/** Reports the source that the server started with. Other contexts come and go with the tabs that show them. */
export function serveMetrics({ registry, settings }: Services, slicer: Slicer): RequestHandler {
  return async (_request, response) => {
    const signal = endOf(response);
    // Most servers are never scraped, and need not wait for prom-client to load.
    const { scrape } = await import('./scrape.ts');
    try {
      const { source, recorder } = registry.initial;
      const metrics = await slicer.run(scrape(source, settings, recorder?.tally), signal);
      response.type(metrics.contentType).send(await metrics.metrics());
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}
