// Builds the parts named as arguments, or all of them, into dist/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { completeNotices } from './notices.js';
import { PARTS, ROOT } from './start/project.js';

/** The server sends these copies to browsers, and so compresses nothing itself. */
function addGzippedCopies(/** @type {string} */ folder) {
  for (const name of readdirSync(folder).filter((each) => /\.(?:js|css)$/.test(each))) {
    const file = path.join(folder, name);
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  }
}

const named = process.argv.slice(2);
for (const part of named.length > 0 ? named : Object.keys(PARTS)) {
  await build({ configFile: path.join(ROOT, part, 'vite.config.ts'), logLevel: 'warn' });
  if (part !== 'preload') completeNotices(path.join(ROOT, 'dist', part, 'third-party-notices.md'));
  if (part === 'renderer') addGzippedCopies(path.join(ROOT, 'dist/renderer/assets'));
}
