// `pack-app.js FOLDER [TARGET…]` packs the built app for tests: with its fuses but unsigned, round the Electron that they use.
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, Platform } from 'electron-builder';
import { ROOT } from '../start/project.js';

const [output = 'release', ...targets] = process.argv.slice(2);
const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? path.join(ROOT, 'node_modules/electron/dist');

await build({
  projectDir: ROOT,
  targets: Platform.current().createTarget(targets.length > 0 ? targets : 'dir'),
  publish: 'never',
  config: {
    directories: { output },
    electronDist,
    electronVersion: readFileSync(path.join(electronDist, 'version'), 'utf8').trim().replace(/^v/, ''),
    // An Electron that was not downloaded may come with an app of its own.
    afterExtract: ({ appOutDir }) =>
      rmSync(path.join(appOutDir, 'resources/app'), { recursive: true, force: true }),
    mac: { identity: null },
  },
});
