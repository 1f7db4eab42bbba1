// `npm run package`: builds this system's installers into release/. Arguments go to electron-builder.
import { spawnSync } from 'node:child_process';
import { prepare } from './start/prepare.js';
import { ROOT } from './start/project.js';

prepare();
const builder = ['node_modules/electron-builder/cli.js', '--publish=never', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, builder, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
