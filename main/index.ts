import { app, dialog, Menu } from 'electron';
import { DEEP_LINK_SCHEME } from '#contract/calls/single-sign-on.ts';
import { openDesktopApp } from './desktop-app.ts';
import { reasonOf } from './problems.ts';
import { t } from './translate.ts';
import { registerAppScheme } from './window/app-scheme.ts';
import { guardContents } from './window/guards.ts';

if (app.requestSingleInstanceLock()) run();
else app.quit();

function run() {
  registerAppScheme();
  // Otherwise Electron builds a default menu, only for ours to replace it.
  Menu.setApplicationMenu(null);
  // Windows shows notifications only for an app whose id is that of its installed shortcut.
  if (process.platform === 'win32')
    app.setAppUserModelId(app.isPackaged ? DEEP_LINK_SCHEME : process.execPath);
  app.on('web-contents-created', (_, contents) => guardContents(contents));

  const opened = app.whenReady().then(() => {
    claimDeepLinks();
    return openDesktopApp(process.argv);
  });
  opened.catch((error: unknown) => {
    dialog.showErrorBox(t('dialogs.startFailed'), reasonOf(error));
    app.exit(1);
  });

  // Both are attached before the app is ready, or the link that started it would be missed on macOS.
  app.on('second-instance', (_, args) => void opened.then((desktop) => desktop.activate(args)));
  app.on('open-url', (event, url) => {
    event.preventDefault();
    void opened.then((desktop) => desktop.activate([url]));
  });

  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void opened.then((desktop) => desktop.shutDown()).finally(() => app.exit());
  });
}

/** An installed app registers its own executable. When run from source, only Windows can register the scheme. */
function claimDeepLinks() {
  if (!process.defaultApp) app.setAsDefaultProtocolClient(DEEP_LINK_SCHEME);
  else if (process.platform === 'win32') {
    app.setAsDefaultProtocolClient(DEEP_LINK_SCHEME, process.execPath, [app.getAppPath()]);
  }
}
