// The file by which a Linux desktop starts the app at login, in freedesktop.org's Desktop Entry format.
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { readIfPresent, writeAtomically } from '../files/write-atomically.ts';

/** An argument is quoted first, and the whole value then escaped, so a backslash is doubled twice. */
const quoted = (argument: string) =>
  `"${argument.replaceAll(/["`$\\]/g, '\\$&')}"`
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n')
    .replaceAll('%', '%%');

/** The format allows no `=` in a program's path, and GNOME cannot find one with `%`. As an argument it may have both. */
const launchable = (command: string[]) =>
  /[%=]/.test(command[0] ?? '') ? ['/bin/sh', '-c', 'exec "$0" "$@"', ...command] : command;

export async function writeEntry(file: string, command: string[] | null): Promise<void> {
  if (!command) return rm(file, { force: true });
  const lines = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Hotel Posture',
    'Icon=hotel-posture',
    `Exec=${launchable(command).map(quoted).join(' ')}`,
  ];
  await mkdir(path.dirname(file), { recursive: true });
  await writeAtomically(file, `${lines.join('\n')}\n`);
}

/** A desktop's own settings turn an entry off by a line in it. */
export async function isEntryOn(file: string): Promise<boolean> {
  const entry = await readIfPresent(file);
  return entry !== null && !/^(?:Hidden=true|X-GNOME-Autostart-enabled=false)\s*$/m.test(entry.toString());
}
