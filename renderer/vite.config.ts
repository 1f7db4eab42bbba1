import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    license: { fileName: 'third-party-notices.md' },
    // The content security policy takes fonts from files only.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // React, Mantine, zod and the dashboard together. The browser tests watch the total.
    chunkSizeWarningLimit: 1100,
    // `app/no-eval.ts` must run before any schema is built, whichever chunk that lands in.
    rolldownOptions: { output: { strictExecutionOrder: true } },
  },
});
