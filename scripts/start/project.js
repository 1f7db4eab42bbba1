import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = path.resolve(fileURLToPath(import.meta.url), '../../..');

/** Each part of the product, with a file that building it makes. */
export const PARTS = {
  server: 'dist/server/cli.cjs',
  renderer: 'dist/renderer/index.html',
  main: 'dist/main/index.cjs',
  preload: 'dist/preload/index.cjs',
};
