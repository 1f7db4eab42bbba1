import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  ssr: { noExternal: true, external: ['electron'] },
  build: {
    ssr: true,
    target: 'node24',
    outDir: '../dist/main',
    emptyOutDir: true,
    license: { fileName: 'third-party-notices.md' },
    rolldownOptions: {
      input: { index: 'index.ts' },
      output: {
        // Minified because it is compiled at every launch. Names are kept for stack traces.
        minify: { mangle: false, compress: false },
        format: 'cjs',
        entryFileNames: '[name].cjs',
        // What is imported late, such as the updater, is then not even read at launch.
        chunkFileNames: '[name].cjs',
      },
    },
  },
});
