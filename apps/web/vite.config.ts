import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const server = process.env.TAINTMAP_DEV_SERVER ?? 'http://127.0.0.1:7373';

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // A data: URL would need a looser content security policy.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 700,
  },
  server: {
    host: '127.0.0.1',
    // The proxy keeps Host and Origin as the browser sent them, so the server's guard still judges them.
    proxy: { '/api': { target: server }, '/auth': { target: server } },
  },
});
