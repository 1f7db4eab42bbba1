// The only file that loads electron-updater, and itself loaded at the first check.
import { app } from 'electron';
import { AppImageUpdater, DebUpdater, MacUpdater, NsisUpdater, type AppUpdater } from 'electron-updater';
import isNewer from 'semver/functions/gt.js';
import { isSecure } from '#contract/transport.ts';
import { ownAppImage } from '../app-image.ts';

interface Offer {
  /** `withheld` is newer, but meant for a later system or for other computers of a staged rollout. */
  status: 'newer' | 'withheld' | 'notNewer';
  version: string;
}

/** The library's own choice goes by a marker that the deb leaves in the folder which all Linux packages are made from. */
function updaterOfThisPackage(): AppUpdater {
  if (process.platform === 'win32') return new NsisUpdater();
  if (process.platform === 'darwin') return new MacUpdater();
  return ownAppImage() ? new AppImageUpdater() : new DebUpdater();
}

export class Feed {
  readonly #updater = updaterOfThisPackage();
  /** The version that was last downloaded whole. */
  downloaded: string | undefined;

  constructor(url: string) {
    const updater = this.#updater;
    updater.logger = null;
    updater.autoDownload = false;
    updater.autoInstallOnAppQuit = false;
    updater.allowDowngrade = false;
    updater.disableWebInstaller = true;
    // Whole files ask nothing of the web server, and have one checksum to pass.
    updater.disableDifferentialDownload = true;
    updater.setFeedURL({ provider: 'generic', url });
    updater.on('update-downloaded', ({ version }) => (this.downloaded = version));
    // The feed may redirect, or list a file elsewhere.
    updater.netSession.webRequest.onBeforeRequest((request, answer) =>
      answer({ cancel: !isSecure(new URL(request.url)) }),
    );
  }

  async check(): Promise<Offer> {
    const result = await this.#updater.checkForUpdates();
    if (!result) throw new Error('The updater does not work in this package.');
    const { version } = result.updateInfo;
    if (result.isUpdateAvailable) return { status: 'newer', version };
    return { status: isNewer(version, app.getVersion()) ? 'withheld' : 'notNewer', version };
  }

  /** Fetches what the last check found, unless it is already here. A file that fails its checksum is deleted. */
  async download(): Promise<void> {
    await this.#updater.downloadUpdate();
  }

  /** Ends the app and starts the new one, so it returns only by failing. */
  install(): Promise<never> {
    return new Promise((_, reject) => {
      this.#updater.once('error', reject);
      // A new AppImage starts before this one has ended, and would take itself for a second start.
      app.releaseSingleInstanceLock();
      this.#updater.quitAndInstall(true, true);
    });
  }
}
