import { app, powerMonitor, type BrowserWindow } from 'electron';
import type { DesktopCalls } from '#contract/bridge.ts';
import { POLL_MS } from '../alerts/alert-watch.ts';
import { AlertNotifications } from '../alerts/notifications.ts';
import type { Connection } from '../connection/connection.ts';
import type { Preferences } from '../preferences.ts';
import type { StateStore } from '../state-store.ts';
import { t } from '../translate.ts';
import { bringToFront } from '../window/main-window.ts';
import { hideOnClose } from './hide-on-close.ts';
import { followAppImage, setStartAtLogin, startsAtLogin } from './login-item.ts';
import { TrayIcon } from './tray-icon.ts';
import { UrgentWatch, type UrgentCount } from './urgent-watch.ts';

interface Parts {
  window: BrowserWindow;
  preferences: Preferences;
  state: StateStore;
  connection: Connection;
  /** Such a start has an icon whatever the setting, or nothing would show that the app runs. */
  startedHidden: boolean;
}

type BackgroundCalls = Pick<DesktopCalls, 'background' | 'setStayInTray' | 'setStartAtLogin'>;

/** Keeps the app at work without its window. */
export function runInBackground({ window, preferences, state, connection, startedHidden }: Parts) {
  const staysInTray = () => preferences.get('staysInTray') ?? false;
  let icon: TrayIcon | undefined;
  let count: UrgentCount = 'checking';
  let isHidden = startedHidden;
  let hasToldOfSilence = false;

  function open(path?: string) {
    if (window.isDestroyed()) return;
    bringToFront(window);
    if (path) state.emit({ type: 'navigate', path });
  }

  const notices = new AlertNotifications({ onClick: () => open(), onFailure: () => open() });

  /** Nothing else would tell someone whose window is hidden that no alert will come. */
  function tellOfSilence() {
    if (count !== 'signedOut' || !isHidden || hasToldOfSilence) return;
    hasToldOfSilence = true;
    notices.notify({ title: t('tray.stopped'), body: t('tray.stoppedDetail'), path: '/' });
  }

  const watch = new UrgentWatch(state, connection, (latest) => {
    count = latest;
    icon?.show(count);
    tellOfSilence();
    if (typeof count !== 'number') return;
    hasToldOfSilence = false;
    notices.withdraw();
  });

  function refresh() {
    if (icon) void watch.look();
  }

  function showIcon(isShown: boolean) {
    if (!isShown) icon?.remove();
    icon = isShown ? (icon ?? new TrayIcon(window, open)) : undefined;
    refresh();
  }

  hideOnClose(window, staysInTray);
  setInterval(refresh, POLL_MS).unref();
  state.onChange(refresh);
  powerMonitor.on('resume', refresh);
  app.on('activate', () => open());
  app.on('will-quit', () => showIcon(false));
  window.on('focus', refresh);
  window.on('show', () => (isHidden = false));
  window.on('hide', () => {
    isHidden = true;
    refresh();
  });

  const calls: BackgroundCalls = {
    background: async () => ({ staysInTray: staysInTray(), startsAtLogin: await startsAtLogin() }),
    async setStayInTray(isOn) {
      preferences.set({ staysInTray: isOn });
      showIcon(isOn);
      return { ok: true };
    },
    setStartAtLogin: (isOn) => setStartAtLogin(isOn),
  };

  /** Call it once the usual server is being opened, since until then nobody is signed in. */
  function start() {
    showIcon(staysInTray() || startedHidden);
    void followAppImage();
  }
  return { calls, start, refresh };
}
