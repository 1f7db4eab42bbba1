import path from 'node:path';
import { app, BrowserWindow, dialog, nativeImage, screen } from 'electron';
import icon from '#resources/icons/icon.png?inline';
import type { Preferences } from '../preferences.ts';
import { t } from '../translate.ts';
import { whenReadyToShow } from './first-show.ts';
import { fitOnScreen, SMALLEST_SIZE } from './placement.ts';

/** With `staysHidden` it loads its page, but waits for `bringToFront`. */
export function createMainWindow(preferences: Preferences, { staysHidden = false } = {}): BrowserWindow {
  const remembered = preferences.get('placement');
  const display = remembered ? screen.getDisplayMatching(remembered) : screen.getPrimaryDisplay();
  const window = new BrowserWindow({
    ...fitOnScreen(remembered, display.workArea),
    minWidth: SMALLEST_SIZE.width,
    minHeight: SMALLEST_SIZE.height,
    title: app.name,
    icon: nativeImage.createFromDataURL(icon),
    show: false,
    webPreferences: {
      preload: path.join(app.getAppPath(), 'dist/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });

  if (staysHidden) {
    // Maximizing would show it.
    if (remembered?.maximized) window.once('show', () => window.maximize());
  } else {
    whenReadyToShow(window, () => {
      if (window.isDestroyed()) return;
      if (remembered?.maximized) window.maximize();
      window.show();
    });
  }
  window.on('close', () => {
    // A hidden window does not know whether it is maximized.
    if (!window.isVisible() && !window.isMinimized()) return;
    preferences.set({ placement: { ...window.getNormalBounds(), maximized: window.isMaximized() } });
  });
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason !== 'clean-exit') void offerReload(window);
  });
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

async function offerReload(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: t('dialogs.pageCrashed'),
    buttons: [t('menu.reload'), t('menu.quit')],
  });
  if (response === 0) window.reload();
  else app.quit();
}
