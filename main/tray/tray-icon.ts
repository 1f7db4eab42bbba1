import { app, Menu, nativeImage, Tray, type BrowserWindow } from 'electron';
import { ATTENTION_PATH } from '#contract/alert-words.ts';
import strip from '#resources/icons/tray.png?inline';
import { t } from '../translate.ts';
import type { UrgentCount } from './urgent-watch.ts';

/** The strip has the app's own icon, then 1 to 9, "9+" and "?", each for a screen of double density. */
const PICTURE = { size: 32, many: 10, unknown: 11 };

function pictureOf(count: UrgentCount) {
  const { size, many, unknown } = PICTURE;
  const place = typeof count === 'number' ? Math.min(count, many) : unknown;
  const picture = nativeImage
    .createFromDataURL(strip)
    .crop({ x: place * size, y: 0, width: size, height: size });
  return nativeImage.createFromBuffer(picture.toPNG(), { scaleFactor: 2 });
}

function wordCount(count: UrgentCount): string {
  if (typeof count !== 'number') return t(`tray.unknown.${count}`);
  return count === 0 ? t('tray.none') : t('tray.urgent', { count });
}

/** Shows the count in the tray, and as the badge of the dock or the taskbar. */
export class TrayIcon {
  readonly #tray = new Tray(pictureOf('checking'));
  #count: UrgentCount = 'checking';
  #words = '';
  readonly #window: BrowserWindow;
  readonly #open: (path?: string) => void;
  /** Windows forgets the badge when the window leaves the taskbar. */
  readonly #restoreBadge = () => this.#setBadge(this.#count);

  constructor(window: BrowserWindow, open: (path?: string) => void) {
    this.#window = window;
    this.#open = open;
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.#tray.on('click', () => open());
    window.on('show', this.#restoreBadge);
    this.show(this.#count);
  }

  show(count: UrgentCount): void {
    const words = wordCount(count);
    // A new menu would close the one that is open.
    if (words === this.#words) return;
    this.#words = words;
    this.#count = count;

    const path = typeof count === 'number' ? ATTENTION_PATH : undefined;
    this.#tray.setImage(pictureOf(count));
    this.#tray.setToolTip(`${app.name}\n${words}`);
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: words, click: () => this.#open(path) },
        { type: 'separator' },
        { label: t('tray.open'), click: () => this.#open() },
        { label: t('menu.quit'), click: () => app.quit() },
      ]),
    );
    this.#setBadge(count);
  }

  remove(): void {
    this.#window.off('show', this.#restoreBadge);
    this.#setBadge(0);
    this.#tray.destroy();
  }

  #setBadge(count: UrgentCount) {
    if (process.platform === 'win32') {
      if (this.#window.isDestroyed()) return;
      this.#window.setOverlayIcon(count === 0 ? null : pictureOf(count), count === 0 ? '' : this.#words);
    } else if (typeof count === 'number') app.setBadgeCount(count);
    else if (app.dock) app.dock.setBadge('?');
    // Linux's badge takes only a number, and shows nothing for this one.
    else app.setBadgeCount(0);
  }
}
