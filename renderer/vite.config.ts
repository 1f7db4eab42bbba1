import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/**
 * V8 otherwise compiles a function at its first call, on the main thread, and keeps none of that for the next start.
 * The hint counts only on a file's first line, where Vite puts code of its own above any banner.
 */
const compileFirstScreenAhead: Plugin = {
  name: 'compile-first-screen-ahead',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && file.moduleIds.some((id) => id.endsWith('/renderer/main.tsx')))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      }
    },
  },
};

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), compileFirstScreenAhead],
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
