import { existsSync } from 'node:fs';
import path from 'node:path';
import { app, dialog, type BrowserWindow, type MessageBoxOptions } from 'electron';
import type { Problem } from '#contract/problem.ts';
import { freePath } from '../files/file-names.ts';
import { currentLanguage, t } from '../translate.ts';

const fileTypes = () => [
  { name: t('backups.fileType'), extensions: ['backup'] },
  { name: t('backups.allFiles'), extensions: ['*'] },
];

const wordTime = (time: string) =>
  new Date(time).toLocaleString(currentLanguage(), { dateStyle: 'long', timeStyle: 'short' });

/** The dialogs are the system's own, so they work whatever the page shows. */
export function backupDialogs(window: BrowserWindow) {
  const tell = (options: MessageBoxOptions) => dialog.showMessageBox(window, options);

  async function agrees(action: string, options: MessageBoxOptions) {
    const buttons = [action, t('dialogs.cancel')];
    return (await tell({ ...options, buttons, cancelId: 1 })).response === 0;
  }

  async function chooseFile(options: Electron.OpenDialogOptions) {
    const { filePaths } = await dialog.showOpenDialog(window, { ...options, properties: ['openFile'] });
    return filePaths[0];
  }

  return {
    async chooseDestination() {
      const name = `hotel-posture-${new Date().toLocaleDateString('sv')}.backup`;
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: t('backups.backUpTitle'),
        buttonLabel: t('dialogs.save'),
        defaultPath: freePath(app.getPath('documents'), name),
        filters: fileTypes(),
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      return canceled ? undefined : filePath;
    },

    /** Opens on the automatic backups, if there are any. */
    chooseBackup(dataFolder: string) {
      const automatic = path.join(dataFolder, 'backups');
      const defaultPath = existsSync(automatic) ? automatic : app.getPath('documents');
      return chooseFile({ title: t('backups.restoreTitle'), defaultPath, filters: fileTypes() });
    },

    async chooseKeyFile({ isRetry }: { isRetry: boolean }) {
      const message = isRetry ? t('backups.wrongKey') : t('backups.needsKey');
      const question = { type: 'question', message, detail: t('backups.needsKeyDetail') } as const;
      if (!(await agrees(t('backups.chooseKey'), question))) return undefined;
      return chooseFile({ title: t('backups.keyTitle'), defaultPath: app.getPath('documents') });
    },

    confirmRestore: (madeAt: string) =>
      agrees(t('backups.restore'), {
        type: 'warning',
        message: t('backups.confirm', { time: wordTime(madeAt) }),
        detail: t('backups.confirmDetail'),
        defaultId: 1,
      }),

    backedUp: (file: string) =>
      tell({ message: t('backups.backedUp'), detail: t('backups.backedUpDetail', { file }) }),

    restored: (kept: string | null) =>
      tell({
        message: t('backups.restored'),
        detail: kept ? t('backups.restoredDetail', { folder: kept }) : '',
      }),

    failed: (message: string, { code, values }: Problem) =>
      tell({ type: 'error', message, detail: t(`problems.${code}`, { replace: { ...values } }) }),
  };
}
