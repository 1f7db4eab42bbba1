import { app, dialog, Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import type { HostState } from '#contract/bridge.ts';
import { canBackUp, canRestore } from '../backups/backups.ts';
import { t } from '../translate.ts';

export interface MenuActions {
  navigate(path: string): void;
  leaveServer(): Promise<void>;
  backUp(): Promise<void>;
  restore(): Promise<void>;
  checkForUpdates(): Promise<void>;
}

const SEPARATOR: Item = { type: 'separator' };

/** Builds the menu in the current language. */
export function installMenu(window: BrowserWindow, actions: MenuActions): void {
  const isMac = process.platform === 'darwin';
  const goTo = (path: string, label: string, key: string): Item => ({
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click: () => actions.navigate(path),
  });
  const about: Item = { label: t('menu.about'), click: () => void showAbout(window) };
  const update: Item = { label: t('updates.check'), click: () => void actions.checkForUpdates() };
  const appItems: Item[] = [
    goTo('/settings', t('menu.settings'), ','),
    { id: 'leave', label: t('menu.changeServer'), click: () => void confirmLeaving(window, actions) },
    SEPARATOR,
    { id: 'back-up', label: t('menu.backUp'), click: () => void actions.backUp() },
    { id: 'restore', label: t('menu.restore'), click: () => void actions.restore() },
    SEPARATOR,
    ...(isMac ? [{ role: 'hide', label: t('menu.hide') } satisfies Item] : []),
    { role: 'quit', label: t('menu.quit') },
  ];
  const goItems = [
    goTo('/dashboard', t('menu.dashboard'), '1'),
    goTo('/leaderboard', t('menu.leaderboard'), '2'),
    goTo('/quests', t('menu.quests'), '3'),
    goTo('/calendar', t('menu.calendar'), '4'),
    SEPARATOR,
    goTo('/account', t('menu.account'), '5'),
  ];

  const menus: Item[] = [
    isMac
      ? { label: app.name, submenu: [about, update, SEPARATOR, ...appItems] }
      : { label: t('menu.file'), submenu: appItems },
    { label: t('menu.edit'), submenu: editItems() },
    { label: t('menu.view'), submenu: viewItems() },
    { label: t('menu.go'), submenu: goItems },
    isMac
      ? { role: 'windowMenu', label: t('menu.window') }
      : { label: t('menu.help'), submenu: [update, about] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus));
}

/** Greys out what cannot be done at present. */
export function updateMenu(state: HostState): void {
  const enabled = {
    leave: !state.isServerLocked && !state.backupStep,
    'back-up': canBackUp(state),
    restore: canRestore(state),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id);
    if (item) item.enabled = isEnabled;
  }
}

/** Electron gives text fields no menu of their own. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_, { isEditable, selectionText }) => {
    const items = editItems().filter(({ role }) => isEditable || (selectionText && role === 'copy'));
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
}

const editItems = (): Item[] => [
  { role: 'undo', label: t('menu.undo') },
  { role: 'redo', label: t('menu.redo') },
  SEPARATOR,
  { role: 'cut', label: t('menu.cut') },
  { role: 'copy', label: t('menu.copy') },
  { role: 'paste', label: t('menu.paste') },
  { role: 'selectAll', label: t('menu.selectAll') },
];

const viewItems = (): Item[] => [
  { role: 'reload', label: t('menu.reload') },
  ...(import.meta.env.MODE === 'development' ? [{ role: 'toggleDevTools' } satisfies Item] : []),
  SEPARATOR,
  { role: 'zoomIn', label: t('menu.zoomIn') },
  { role: 'zoomOut', label: t('menu.zoomOut') },
  { role: 'resetZoom', label: t('menu.resetZoom') },
  SEPARATOR,
  { role: 'togglefullscreen', label: t('menu.fullScreen') },
];

const showAbout = (window: BrowserWindow) =>
  dialog.showMessageBox(window, {
    title: t('menu.about'),
    message: `${app.name} ${app.getVersion()}`,
    detail: t('dialogs.about', { electron: process.versions.electron }),
  });

async function confirmLeaving(window: BrowserWindow, actions: MenuActions): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: t('host.changeServerQuestion'),
    detail: t('host.changeServerEffect'),
    buttons: [t('host.changeServer'), t('dialogs.cancel')],
    cancelId: 1,
  });
  if (response === 0) await actions.leaveServer();
}
