import { existsSync } from 'node:fs';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '#server/platform/problems/failure.ts';

const CLAIM_NAME = /^lock\.(\d+)$/;
const HAS_PROC = existsSync('/proc/self/stat');

const readOrNull = (file: string) => readFile(file, 'utf8').catch(() => null);

/** Null for a dead process. Where the system allows, it also tells apart two processes that reused an id. */
async function identityOf(pid: number): Promise<string | null> {
  if (!HAS_PROC) return isRunning(pid) ? 'running' : null;

  const stat = await readOrNull(`/proc/${pid}/stat`);
  const [state, ...fields] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  const startedAt = fields[18];
  return state === undefined || state === 'Z' ? null : `started at tick ${startedAt}`;
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function isLiveClaim(file: string, pid: number) {
  const [claimed, identity] = await Promise.all([readOrNull(file), identityOf(pid)]);
  // An empty claim is still being written.
  return identity !== null && (claimed === identity || claimed === '');
}

const heldHere = new Set<string>();

/**
 * Keeps a second process out of a folder, and returns the function that unlocks it. Each process leaves its claim
 * before it looks for others, so two that start together can both be refused but never both get in.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const ownClaim = path.resolve(folder, `lock.${process.pid}`);
  if (heldHere.has(ownClaim)) throw new Failure('database_in_use', { folder, pid: process.pid });

  heldHere.add(ownClaim);
  const unlock = async () => {
    await rm(ownClaim, { force: true });
    heldHere.delete(ownClaim);
  };

  try {
    await writeFile(ownClaim, (await identityOf(process.pid)) ?? '');
    for (const name of await readdir(folder)) {
      const pid = Number(CLAIM_NAME.exec(name)?.[1]);
      if (!pid || pid === process.pid) continue;

      const claim = path.join(folder, name);
      if (await isLiveClaim(claim, pid)) throw new Failure('database_in_use', { folder, pid });
      await rm(claim, { force: true });
    }
  } catch (error) {
    await unlock();
    throw error;
  }
  return unlock;
}
