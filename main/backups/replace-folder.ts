import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';

/** Replaces `folder` with `draft`, keeping the old one beside it. Returns its new path, or null if there was none. */
export async function replaceFolder(folder: string, draft: string, now: Date): Promise<string | null> {
  const kept = existsSync(folder)
    ? `${folder}-before-restore-${now.toISOString().replaceAll(/:|\.\d+/g, '')}`
    : null;
  if (kept) await rename(folder, kept);
  try {
    await rename(draft, folder);
  } catch (error) {
    if (kept) await rename(kept, folder);
    throw error;
  }
  return kept;
}
