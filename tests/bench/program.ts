import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

/** Runs one of `programs/` as a process of its own, so that its work delays no timer here. */
export async function startProgram(name: 'console' | 'renewed-console' | 'select-one', argument: string) {
  const child = fork(path.join(import.meta.dirname, `${name}.js`), [argument]);
  const ended = once(child, 'exit');
  const [url] = await Promise.race([once(child, 'message'), ended]);
  if (typeof url !== 'string') throw new Error(`The program "${name}" ended before it listened`);
  return {
    url,
    async stop() {
      child.kill();
      await ended;
    },
  };
}
