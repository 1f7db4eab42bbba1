import { t } from 'i18next';
import type { Outcome, SavedFile } from '#contract/bridge.ts';
import { wordProblem } from '../api/problem.ts';
import { toast } from '../toast.tsx';
import { bridge } from './bridge.ts';

export async function reportFailure(pending: Promise<Outcome>): Promise<void> {
  const outcome = await pending;
  if (!outcome.ok) toast.error(wordProblem(outcome.problem));
}

/** Says how saving went. A cancelled dialog needs no word, and a browser shows its own download. */
export function announceSaved(file: SavedFile, { canOpen = true } = {}): void {
  const { desktop } = bridge;
  if (file.status === 'failed') toast.error(wordProblem(file.problem), { title: t('host.notSaved') });
  if (file.status !== 'saved' || !desktop) return;

  const open = { label: t('host.open'), run: () => void reportFailure(desktop.openFile(file.handle)) };
  const show = {
    label: t('host.showInFolder'),
    run: () => void reportFailure(desktop.showFile(file.handle)),
  };
  toast.success(t('host.saved', { name: file.name }), { action: canOpen ? [open, show] : show });
}

/** Saves a file and, on the desktop, offers Open and Show in folder. */
export async function saveAndOffer(name: string, bytes: Uint8Array): Promise<SavedFile> {
  const file = await bridge.saveFile(name, bytes);
  announceSaved(file);
  return file;
}
