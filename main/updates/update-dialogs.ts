import { once } from 'node:events';
import { app, dialog, Notification, type BrowserWindow, type MessageBoxOptions } from 'electron';
import { reasonOf, systemCodeOf } from '../problems.ts';
import { t } from '../translate.ts';
import { bringToFront } from '../window/main-window.ts';
import type { Obstacle } from './package-kind.ts';

function wordFailure(error: unknown): string {
  const code = systemCodeOf(error);
  // Further lines hold a stack and the answer's headers.
  const [reason = ''] = reasonOf(error).split('\n');
  if (code === 'ERR_CHECKSUM_MISMATCH') return t('updates.failures.checksum');
  if (code === 'ERR_UPDATER_INVALID_SIGNATURE') return t('updates.failures.signature');
  if (code === 'ERR_UPDATER_CHANNEL_FILE_NOT_FOUND') return t('updates.failures.noList');
  if (reason.includes('ERR_BLOCKED_BY_CLIENT')) return t('updates.failures.insecure');
  if (reason.startsWith('net::')) return t('updates.failures.unreachable', { reason });
  return t('updates.failures.other', { reason });
}

/** The dialogs are the system's own, so they work whatever the page shows. */
export function updateDialogs(window: BrowserWindow) {
  async function show(options: MessageBoxOptions) {
    if (!window.isVisible()) await callUserBack(options.message);
    return dialog.showMessageBox(window, { title: t('updates.title'), ...options });
  }

  /** A dialog of a window that is minimised or in the tray would not be seen. */
  async function callUserBack(body: string) {
    const notification = new Notification({ title: app.name, body });
    notification.on('click', () => bringToFront(window)).show();
    await Promise.race([once(window, 'show'), once(window, 'focus')]);
    notification.close();
  }

  async function tell(message: string, detail: string, type: 'info' | 'error' = 'info') {
    await show({ type, message, detail });
  }

  const available = (version: string, detail: string) => tell(t('updates.available', { version }), detail);

  return {
    off: () => tell(t('updates.off'), app.isPackaged ? t('updates.noFeed') : t('updates.fromSource')),
    current: () => tell(t('updates.current'), t('updates.currentDetail', { version: app.getVersion() })),
    withheld: (version: string) => available(version, t('updates.withheld')),
    cannotInstall: (version: string, obstacle: Obstacle) =>
      available(version, t(`updates.obstacles.${obstacle}`)),
    downloading: (version: string) => available(version, t('updates.downloading')),
    failed: (error: unknown) => tell(t('updates.failed'), wordFailure(error), 'error'),
    notInstalled: (error: unknown) =>
      tell(t('updates.notInstalled'), `${wordFailure(error)}\n${t('updates.mustClose')}`, 'error'),

    async agreesToRestart(version: string) {
      const { response } = await show({
        type: 'question',
        message: t('updates.ready', { version }),
        detail: [
          t('updates.readyDetail'),
          ...(process.platform === 'win32' ? [t('updates.needsAdministrator')] : []),
        ].join('\n'),
        buttons: [t('updates.restart'), t('updates.later')],
        // It may appear while someone is typing.
        defaultId: 1,
        cancelId: 1,
      });
      return response === 0;
    },
  };
}
