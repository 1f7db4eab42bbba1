// Builds the parts named as arguments, or all of them, into dist/.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const PARTS = ['server', 'renderer', 'main', 'preload'];

const named = process.argv.slice(2);
for (const part of named.length > 0 ? named : PARTS) {
  const configFile = fileURLToPath(new URL(`../${part}/vite.config.ts`, import.meta.url));
  if (existsSync(configFile)) await build({ configFile, logLevel: 'warn' });
}
