import { app, autoUpdater, type BrowserWindow } from 'electron';

/** While `isWanted` says so, closing the window only hides it. Quitting still closes it. */
export function hideOnClose(window: BrowserWindow, isWanted: () => boolean): void {
  let isQuitting = false;
  const noteQuitting = () => (isQuitting = true);
  app.on('before-quit', noteQuitting);
  // There an update closes the window first, and quits afterwards.
  if (process.platform === 'darwin') autoUpdater.on('before-quit-for-update', noteQuitting);

  window.on('close', (event) => {
    if (isQuitting || !isWanted()) return;
    event.preventDefault();
    // macOS would leave a black screen in its place.
    if (window.isFullScreen()) window.once('leave-full-screen', () => window.hide()).setFullScreen(false);
    else window.hide();
  });
}
