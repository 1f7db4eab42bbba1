import type { BrowserWindow } from 'electron';
import type { Connection } from '../connection/connection.ts';
import type { StateStore } from '../state-store.ts';
import { bringToFront } from '../window/main-window.ts';
import { AlertWatch } from './alert-watch.ts';
import { AlertNotifications } from './notifications.ts';

/** Shows the server's alerts as system notifications, or failing that in the window, for as long as someone is signed in. */
export function showAlerts(window: BrowserWindow, state: StateStore, connection: Connection): void {
  const notifications = new AlertNotifications({
    onClick(path) {
      if (window.isDestroyed()) return;
      bringToFront(window);
      state.emit({ type: 'navigate', path });
    },
    onFailure(message) {
      if (window.isDestroyed()) return;
      state.emit({ type: 'alert', message });
      if (!window.isVisible() && !window.isMinimized()) window.showInactive();
      window.flashFrame(!window.isFocused());
    },
  });
  const watch = new AlertWatch(connection, ({ alerts, ownSources }) =>
    notifications.show(alerts, ownSources),
  );

  state.onChange(({ signedIn }) => (signedIn ? void watch.poll() : notifications.withdraw()));
  window.on('focus', () => {
    window.flashFrame(false);
    void watch.poll();
  });
}
