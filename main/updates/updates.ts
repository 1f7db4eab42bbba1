import { app, type BrowserWindow } from 'electron';
import { reasonOf } from '../problems.ts';
import type { Feed } from './feed.ts';
import { obstacleToUpdating } from './package-kind.ts';
import { updateDialogs } from './update-dialogs.ts';

/** Well after the window has shown, so that the launch has the computer to itself. */
const FIRST_CHECK_MS = 10_000;
const AFTER_FAILURE_MS = 60 * 60_000;
const BETWEEN_CHECKS_MS = 24 * 60 * 60_000;

interface Parts {
  window: BrowserWindow;
  /** From the policy file. Without it nothing is loaded or called. */
  feedAddress: string | undefined;
  stopServer: () => Promise<void>;
}

/** Checks now and then, speaking only when an update is ready. `checkForUpdates` is the menu's, and always answers. */
export function startUpdates({ window, feedAddress, stopServer }: Parts) {
  const dialogs = updateDialogs(window);
  if (!feedAddress) return { checkForUpdates: dialogs.off };

  let opened: Promise<Feed> | undefined;
  const openFeed = () => (opened ??= import('./feed.ts').then(({ Feed }) => new Feed(feedAddress)));
  let timer: NodeJS.Timeout | undefined;
  let isOffering = false;

  function checkIn(delay: number) {
    clearTimeout(timer);
    timer = setTimeout(() => void checkQuietly(), delay);
  }

  async function checkQuietly() {
    if (!app.isPackaged || obstacleToUpdating()) return;
    checkIn(BETWEEN_CHECKS_MS);
    if (isOffering) return;
    try {
      const feed = await openFeed();
      const { status, version } = await feed.check();
      if (status !== 'newer') return;
      await feed.download();
      await offerRestart(feed, version);
    } catch (error) {
      process.emitWarning(`The app could not be updated: ${reasonOf(error)}`);
      checkIn(AFTER_FAILURE_MS);
    }
  }

  async function checkAloud() {
    if (!app.isPackaged) return dialogs.off();
    checkIn(BETWEEN_CHECKS_MS);
    const feed = await openFeed();
    const { status, version } = await feed.check();
    if (status === 'notNewer') return dialogs.current();
    if (status === 'withheld') return dialogs.withheld(version);
    const obstacle = obstacleToUpdating();
    if (obstacle) return dialogs.cannotInstall(version, obstacle);
    const told = feed.downloaded === version ? undefined : dialogs.downloading(version);
    await feed.download().finally(() => told);
    return offerRestart(feed, version);
  }

  async function offerRestart(feed: Feed, version: string) {
    // Two checks may have waited for one download.
    if (isOffering) return;
    isOffering = true;
    if (await dialogs.agreesToRestart(version)) await restart(feed).catch(dialogs.failed);
    isOffering = false;
  }

  async function restart(feed: Feed) {
    // The question may have waited for days. If the download has been cleared away, the updater would still delete the old AppImage.
    await feed.download();
    // The installer would kill a server that still has its database open.
    await stopServer();
    await feed.install().catch(dialogs.notInstalled);
    app.quit();
  }

  checkIn(FIRST_CHECK_MS);
  return { checkForUpdates: () => checkAloud().catch(dialogs.failed) };
}
