// The system alone holds this setting, since the user can also change it there.
import path from 'node:path';
import { app } from 'electron';
import type { Outcome } from '#contract/bridge.ts';
import { ownAppImage } from '../app-image.ts';
import { failed, reasonOf } from '../problems.ts';
import { isEntryOn, writeEntry } from './autostart-entry.ts';

const HIDDEN_FLAG = '--hidden';

const entryFile = () => path.join(app.getPath('appData'), 'autostart', 'hotel-posture.desktop');
const loginArguments = () => [...(process.defaultApp ? [app.getAppPath()] : []), HIDDEN_FLAG];
/** An AppImage runs from a folder that is gone at the next login. */
const thisProgram = () => ownAppImage() ?? process.execPath;

export const asksToHide = (args: string[]) => args.includes(HIDDEN_FLAG);

/** macOS passes no arguments to a login item. */
export const startsHidden = (args: string[]) =>
  asksToHide(args) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);

export async function startsAtLogin(): Promise<boolean> {
  if (process.platform === 'linux') return isEntryOn(entryFile()).catch(() => false);
  const item = app.getLoginItemSettings({ args: loginArguments() });
  return item.openAtLogin && (process.platform !== 'win32' || item.executableWillLaunchAtLogin);
}

export async function setStartAtLogin(isOn: boolean): Promise<Outcome> {
  try {
    if (process.platform === 'linux')
      await writeEntry(entryFile(), isOn ? [thisProgram(), ...loginArguments()] : null);
    else app.setLoginItemSettings({ openAtLogin: isOn, args: loginArguments() });
  } catch (error) {
    return failed('login_item_failed', { reason: reasonOf(error) });
  }
  return (await startsAtLogin()) === isOn ? { ok: true } : failed('login_item_refused');
}

/** Keeps the entry pointing at an AppImage that was moved, or that an update gave another name. */
export async function followAppImage(): Promise<void> {
  if (ownAppImage() && (await startsAtLogin())) await setStartAtLogin(true);
}
