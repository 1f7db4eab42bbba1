// The machine-wide file in which IT presets or locks the team server's address, and names a feed of updates.
import path from 'node:path';
import { z } from 'zod';
import type { WayToRun } from '#contract/bridge.ts';
import { isSecure, parseServerAddress } from '#contract/transport.ts';
import { readIfPresent } from './files/write-atomically.ts';
import { reasonOf } from './problems.ts';
import { t } from './translate.ts';

export interface Policy {
  way?: WayToRun;
  isLocked: boolean;
  updateFeed?: string;
}

/** Strict, so that a misspelt `locked` does not silently leave the app unlocked. */
const policyFile = z.strictObject({
  serverAddress: z.string().optional(),
  locked: z.boolean().default(false),
  updateFeed: z.string().optional(),
});

/** Each is a folder that only an administrator can write in, which Windows's ProgramData is not. */
function machineFolder() {
  if (process.platform === 'darwin') return '/Library/Application Support/Hotel Posture';
  if (process.platform !== 'win32') return '/etc/hotel-posture';
  return path.join(process.env.CommonProgramFiles ?? 'C:\\Program Files\\Common Files', 'Hotel Posture');
}

/** The machine's file comes first, so the variable cannot lift a lock. */
const policyFiles = () =>
  [path.join(machineFolder(), 'policy.json'), process.env.POSTURE_POLICY_FILE ?? ''].filter(Boolean);

function teamServerAt(address: string): WayToRun {
  const url = parseServerAddress(address);
  if (!url) throw new Error(t('problems.server_address_invalid'));
  if (!isSecure(url)) throw new Error(t('problems.server_address_insecure'));
  return { mode: 'team', address: url.href.replace(/\/$/, '') };
}

function feedAt(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !isSecure(url) || url.username || url.password) throw new Error(t('policy.feedInvalid'));
  return url.href;
}

async function parsePolicy(content: Buffer): Promise<Policy> {
  // Windows PowerShell writes UTF-16 unless told otherwise. Most starts have no file, and skip this library.
  const { markedEncoding } = await import('#contract/text-encoding.ts');
  const text = new TextDecoder(markedEncoding(content)).decode(content);

  const { data, error } = policyFile.safeParse(JSON.parse(text));
  if (error) throw new Error(z.prettifyError(error));

  const { serverAddress, locked, updateFeed } = data;
  if (locked && serverAddress === undefined) throw new Error(t('policy.lockWithoutServer'));
  return {
    way: serverAddress === undefined ? undefined : teamServerAt(serverAddress),
    isLocked: locked,
    updateFeed: updateFeed === undefined ? undefined : feedAt(updateFeed),
  };
}

/** Reads the first of the files that exists. A faulty one throws, as ignoring it would lift its lock. */
export async function readPolicy(files = policyFiles()): Promise<Policy | null> {
  for (const file of files) {
    try {
      const content = await readIfPresent(file);
      if (content) return await parsePolicy(content);
    } catch (cause) {
      throw new Error(t('dialogs.policyUnusable', { file, reason: reasonOf(cause) }), { cause });
    }
  }
  return null;
}
