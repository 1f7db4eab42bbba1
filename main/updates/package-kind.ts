import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';

/** Why a copy of the app cannot replace itself. */
export type Obstacle = 'systemPackage' | 'readOnlyFolder' | 'outsideApplications';

function canWriteIn(folder: string) {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function obstacleToUpdating(): Obstacle | null {
  if (process.platform === 'win32') return null;
  if (process.platform === 'darwin') return app.isInApplicationsFolder() ? null : 'outsideApplications';
  // A deb is left to apt: the updater would install an unsigned file as root, from a folder that the user can write in.
  if (!process.env.APPIMAGE) return 'systemPackage';
  return canWriteIn(path.dirname(process.env.APPIMAGE)) ? null : 'readOnlyFolder';
}
