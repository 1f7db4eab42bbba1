import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { dialog, shell, type BrowserWindow } from 'electron';
import type { Outcome, SavedFile } from '#contract/bridge.ts';
import { failed } from '../problems.ts';
import { t } from '../translate.ts';
import { freePath, safeFileName } from './file-names.ts';
import { describeSaveError } from './save-problem.ts';
import { writeAtomically, type FileData } from './write-atomically.ts';
import { writeBeside } from './write-beside.ts';

/** Opening any other kind of file could run it. */
const DOCUMENT = /\.(?:pdf|csv|json|txt)$/i;

interface FileToSave {
  folder: string;
  name: string;
  data: FileData;
  mode?: number;
}

/** Saves files where the user says. The page gets a handle to each, and never names a path. */
export class SavedFiles {
  readonly #paths = new Map<string, string>();
  readonly #folders = new Map<string, string>();
  readonly #window: BrowserWindow;

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  async save({ folder, name, data, mode }: FileToSave): Promise<SavedFile> {
    // Use the dialog's path unchanged, so that its overwrite prompt was about the right file.
    const { canceled, filePath } = await dialog.showSaveDialog(this.#window, {
      title: t('dialogs.saveTitle'),
      buttonLabel: t('dialogs.save'),
      defaultPath: freePath(folder, safeFileName(name)),
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    if (canceled || !filePath) return { status: 'cancelled' };
    try {
      await writeAtomically(filePath, data, mode);
    } catch (error) {
      return { status: 'failed', problem: describeSaveError(error, filePath) };
    }
    const handle = randomUUID();
    this.#paths.set(handle, filePath);
    return { status: 'saved', name: path.basename(filePath), handle };
  }

  async open(handle: string): Promise<Outcome> {
    const file = this.#find(handle);
    if (!file) return failed('file_gone');
    if (!DOCUMENT.test(file)) return this.show(handle);
    const opening = shell.openPath(file);
    // On Linux, Electron never says how it went.
    const reason = process.platform === 'linux' ? '' : await opening;
    return reason ? failed('file_not_opened', { reason }) : { ok: true };
  }

  async show(handle: string): Promise<Outcome> {
    const file = this.#find(handle);
    if (!file) return failed('file_gone');
    shell.showItemInFolder(file);
    return { ok: true };
  }

  async chooseFolder(current: string): Promise<string | undefined> {
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      title: t('dialogs.reportFolderTitle'),
      buttonLabel: t('dialogs.choose'),
      defaultPath: current,
      properties: ['openDirectory', 'createDirectory'],
    });
    return filePaths[0];
  }

  async grantFolder(current: string): Promise<string | null> {
    const folder = await this.chooseFolder(current);
    if (!folder) return null;
    const handle = randomUUID();
    this.#folders.set(handle, folder);
    return handle;
  }

  /** No dialog shows these names, so the page may write nothing but PDFs. */
  async saveInFolder(handle: string, name: string, data: Uint8Array): Promise<Outcome> {
    const folder = this.#folders.get(handle);
    if (!folder || !safeFileName(name).endsWith('.pdf')) return failed('call_not_allowed');
    try {
      await writeBeside(folder, name, data);
      return { ok: true };
    } catch (error) {
      return { ok: false, problem: describeSaveError(error, path.join(folder, safeFileName(name))) };
    }
  }

  #find(handle: string) {
    const file = this.#paths.get(handle) ?? this.#folders.get(handle);
    return file && existsSync(file) ? file : undefined;
  }
}
