import { rotateKey, type Rotation } from '#server/host/key-rotation/rotate.ts';
import { keyFileIn } from '#server/platform/secrets/key-file.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { systemClock } from '#server/platform/time/clock.ts';
import type { Command } from './command.ts';
import { withExistingDatabase } from './existing-database.ts';

function* describe(rotation: Rotation, { dataDir, secretKey }: Settings) {
  if (rotation.kind === 'done-before') yield 'The database already has the new key, so nothing was changed.';
  if (rotation.kind === 'finished') yield 'Finished a rotation that had been interrupted.';
  if (rotation.kind === 'rotated') {
    yield `Rotated the key. Secrets encrypted again: ${rotation.resealed}.`;
    if (rotation.unreadable.length > 0)
      yield 'These were unreadable even with the old key. Enter them again:';
    for (const name of rotation.unreadable) yield `  ${name}`;
  }

  if ('formerFile' in rotation && rotation.formerFile) {
    yield `The new key is in ${keyFileIn(dataDir)}, and the old one in ${rotation.formerFile}.`;
  }
  if (secretKey !== null) yield 'Set POSTURE_SECRET_KEY to the new key for every server, then start them.';
  yield 'Earlier backups restore only with the old key. Make a new one, and keep a copy of the new key apart.';
}

export const rotate: Command = {
  name: 'rotate-key',
  flags: ['data'],
  summary:
    'Replace the secret key, with every server stopped. It is safe to interrupt and to run again.\n' +
    'If POSTURE_SECRET_KEY is set, give the new key in POSTURE_NEW_SECRET_KEY. Otherwise a new secret.key is made.',

  async run(settings) {
    const rotation = await withExistingDatabase(settings, 'nothing_to_rotate', (db) =>
      rotateKey({ db, settings, clock: systemClock }),
    );
    for (const line of describe(rotation, settings)) console.log(line);
  },
};
