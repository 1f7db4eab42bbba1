import { spawn } from 'node:child_process';

/** @typedef {(commandLine: string[], env?: Record<string, string>) => Promise<boolean>} Succeeds */

/**
 * Gives a way to run commands. Their output is shown as it comes, or added to `held` for later.
 * @param {Buffer[]} [held]
 * @returns {Succeeds}
 */
export const commandRunner =
  (held) =>
  ([command = '', ...args], env = {}) =>
    new Promise((resolve) => {
      const child = spawn(command, args, {
        env: { ...process.env, ...env },
        shell: process.platform === 'win32',
        stdio: held ? ['ignore', 'pipe', 'pipe'] : 'inherit',
      });
      for (const stream of [child.stdout, child.stderr])
        stream?.on('data', (/** @type {Buffer} */ chunk) => held?.push(chunk));
      child.on('error', ({ message }) => console.error(message));
      child.on('close', (status) => resolve(status === 0));
    });
