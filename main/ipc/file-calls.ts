import { app, type BrowserWindow } from 'electron';
import type { Channels } from '#contract/channels.ts';
import { SavedFiles } from '../files/saved-files.ts';
import { OWNER_ONLY } from '../files/write-atomically.ts';
import type { Preferences } from '../preferences.ts';
import { failed } from '../problems.ts';
import { SECRET_KEY_FILE } from '../secrets/secret-key.ts';
import type { Connection } from '../connection/connection.ts';
import type { StateStore } from '../state-store.ts';

type FileCalls = Pick<
  Channels,
  | 'saveFile'
  | 'saveDownload'
  | 'cancelDownload'
  | 'openFile'
  | 'showFile'
  | 'chooseReportFolder'
  | 'chooseFolder'
  | 'saveInFolder'
  | 'printToPdf'
  | 'exportSecretKey'
>;

interface Parts {
  window: BrowserWindow;
  preferences: Preferences;
  state: StateStore;
  connection: Connection;
}

export const reportFolder = (preferences: Preferences) =>
  preferences.get('reportFolder') ?? app.getPath('downloads');

export function fileCalls({ window, preferences, state, connection }: Parts): FileCalls {
  const files = new SavedFiles(window);
  const downloads = new Map<string, AbortController>();
  // The server on this computer would otherwise finish them before it stops.
  window.on('closed', () => {
    for (const download of downloads.values()) download.abort();
  });

  return {
    saveFile: (name, data) => files.save({ folder: reportFolder(preferences), name, data }),
    async saveDownload(id, name, request) {
      const download = new AbortController();
      downloads.set(id, download);
      const data = connection.download(request, {
        cancelled: download.signal,
        onProgress: (bytes) => state.emit({ type: 'download', id, bytes }),
      });
      const file = await files.save({ folder: reportFolder(preferences), name, data });
      downloads.delete(id);
      return file.status === 'failed' && download.signal.aborted ? { status: 'cancelled' } : file;
    },
    cancelDownload: async (id) => downloads.get(id)?.abort(),
    openFile: (handle) => files.open(handle),
    showFile: (handle) => files.show(handle),
    async chooseReportFolder() {
      const chosen = await files.chooseFolder(reportFolder(preferences));
      if (!chosen) return;
      preferences.set({ reportFolder: chosen });
      state.update({ reportFolder: chosen });
    },
    chooseFolder: () => files.grantFolder(reportFolder(preferences)),
    saveInFolder: (handle, name, data) => files.saveInFolder(handle, name, data),
    printToPdf: () => window.webContents.printToPDF({ pageSize: 'A4' }),
    async exportSecretKey() {
      const secret =
        state.current.mode === 'local' ? await connection.secretKey('local') : failed('call_not_allowed');
      if (!secret.ok) return { status: 'failed', problem: secret.problem };
      const folder = app.getPath('documents');
      return files.save({ folder, name: SECRET_KEY_FILE, data: `${secret.key}\n`, mode: OWNER_ONLY });
    },
  };
}
