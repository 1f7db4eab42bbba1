// Builds the parts named as arguments, or all of them, into dist/.
import path from 'node:path';
import { build } from 'vite';
import { PARTS, ROOT } from './start/project.js';

const named = process.argv.slice(2);
for (const part of named.length > 0 ? named : Object.keys(PARTS)) {
  await build({ configFile: path.join(ROOT, part, 'vite.config.ts'), logLevel: 'warn' });
}
