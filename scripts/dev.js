// Opens the desktop app on Vite's development server. Screens update in place; any other change restarts the app.
import path from 'node:path';
import { sandboxFlags } from './start/desktop.js';
import { installIfNeeded } from './start/prepare.js';
import { ROOT } from './start/project.js';

installIfNeeded();
const { createServer } = await import('vite');
const { default: electron } = await import('vite-plugin-electron');

const configOf = (/** @type {string} */ part) => ({
  root: path.join(ROOT, part),
  configFile: path.join(ROOT, part, 'vite.config.ts'),
});
const appArguments = [ROOT, ...sandboxFlags(), ...process.argv.slice(2)];

const server = await createServer({
  ...configOf('renderer'),
  plugins: [
    electron(
      ['server', 'main', 'preload'].map((part) => ({
        vite: { ...configOf(part), build: { lib: false, outDir: path.join(ROOT, 'dist', part) } },
        onstart: ({ startup }) => void startup(appArguments, { cwd: ROOT }),
      })),
    ),
  ],
});
await server.listen();
