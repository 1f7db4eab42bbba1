import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { ownAppImage } from '../app-image.ts';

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
  const appImage = ownAppImage();
  // A deb is left to apt: the updater would install an unsigned file as root, from a folder that the user can write in.
  if (!appImage) return 'systemPackage';
  return canWriteIn(path.dirname(appImage)) ? null : 'readOnlyFolder';
}
