import { shell } from 'electron';
import type { Outcome } from '#contract/bridge.ts';
import { isExternalLink } from '#contract/transport.ts';
import { failed, reasonOf } from '../problems.ts';

/** Hands an address that the caller has checked to the system's browser or mail program. */
export async function openInSystem(url: string): Promise<Outcome> {
  try {
    await shell.openExternal(new URL(url).href);
    return { ok: true };
  } catch (error) {
    return failed('link_not_opened', { reason: reasonOf(error) });
  }
}

export const openExternalLink = async (url: string): Promise<Outcome> =>
  isExternalLink(url) ? openInSystem(url) : failed('link_not_allowed');
