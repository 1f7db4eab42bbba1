// npm's `prepare`, the one script that it runs both for `npm pack` and for an install from a git URL.
import path from 'node:path';
import { prepare } from './start/prepare.js';
import { ROOT } from './start/project.js';

// npm also runs it after installing a checkout's own packages. Then the build is left to whatever needs it.
const { INIT_CWD = ROOT, npm_command: command = '' } = process.env;
const isRunInCheckout = path.join(INIT_CWD, path.sep).startsWith(path.join(ROOT, path.sep));
if (!isRunInCheckout || ['pack', 'publish'].includes(command)) prepare();
