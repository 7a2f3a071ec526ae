import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { serveCli } from '../../apps/cli/src/testing/built-cli.ts';

export { expect };

export const test = base.extend({
  /** Fails the test on an uncaught error, a breach of the content security policy, or a request that leaves loopback. */
  context: async ({ context }, use) => {
    const faults = [];
    context.on('weberror', (event) => faults.push(event.error().stack));
    context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    context.on('request', (request) => {
      if (!/^(?:data:|blob:|http:\/\/(?:127\.0\.0\.1|localhost):)/.test(request.url()))
        faults.push(`A request left loopback: ${request.url()}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  /** `serve('--demo')` starts the built command with a history of its own, and waits until it is ready. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (...args) => {
      const { ready = true, ...options } = typeof args.at(-1) === 'object' ? args.pop() : {};
      const server = await serveCli(args, options);
      servers.push(server);
      if (ready) await server.ready();
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },

  /** A fresh demo cluster, with the page open on it. */
  demo: async ({ serve, page }, use) => {
    const server = await serve('--demo');
    await page.goto(server.link());
    await use(server);
  },
});

/** Runs axe on what the page shows, light and dark. */
export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const { violations } = await new AxeBuilder({ page })
      // React Aria keeps what it announced for some seconds, even once the button that it named has gone.
      .exclude('[data-live-announcer]')
      // The other mode opens a second page for each run, to reach into frames, and the app has none.
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target.join(' ')}: ${node.failureSummary}`),
    );
    expect(found, `axe, ${colorScheme}`).toEqual([]);
  }
}
