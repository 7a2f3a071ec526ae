import type { fileRoutes } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import type { Handlers } from '../handler.ts';

/** Room for the largest supported cluster, once it is unpacked. */
const UNPACKED_BYTES = 4 * 1024 ** 3;

export const fileHandlers: Handlers<typeof fileRoutes> = {
  async 'POST /uploads'({ query: { name }, body, settings, registry }) {
    if (!settings.uploads) {
      throw new UserError(
        'forbidden',
        'This server was started with --no-uploads.',
        'Open the files with: taintmap -f PATH',
      );
    }
    const { openUpload } = await import('@taintmap/sources/files');
    const source = await openUpload(name, body, {
      poolLabels: settings.poolLabels,
      kubernetesVersion: settings.kubernetesVersion,
      totalBytes: UNPACKED_BYTES,
    });
    const status = source.status();
    return { id: registry.addUpload(source).id, name: status.name, notices: status.notices };
  },

  async 'DELETE /uploads/:id'({ params, registry }) {
    await registry.removeUpload(params.id ?? '');
    return {};
  },

  async 'GET /sources/:source/snapshot'({ source, signal, audience }) {
    const { writeSnapshot } = await import('@taintmap/sources/files');
    await source.loaded();
    const name = source.status().name.replaceAll(/[^\w-]+/g, '-');
    const time = new Date(source.view().now).toISOString().replaceAll(/[-:]|\.\d+/g, '');
    return {
      filename: `taintmap-${name}-${time}.json`,
      content: await writeSnapshot(source, signal, audience),
    };
  },
};
