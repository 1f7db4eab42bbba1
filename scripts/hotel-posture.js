#!/usr/bin/env node
// The package's command, and `npm start`. Alone or with --demo it opens the app; the rest is the server's to read.
import { runDesktopApp } from './start/desktop.js';
import { prepare } from './start/prepare.js';

const runBuilt = (/** @type {string} */ entry) =>
  import(new URL(`../dist/server/${entry}`, import.meta.url).href);

const args = process.argv.slice(2);
prepare();

if (args.every((arg) => arg === '--demo')) {
  const outcome = await runDesktopApp(args);
  if (typeof outcome === 'number') process.exit(outcome);
  console.log(`${outcome}, so Hotel Posture runs in your browser instead of as a desktop app.`);
  await runBuilt('launcher.cjs');
} else {
  await runBuilt('cli.cjs');
}
