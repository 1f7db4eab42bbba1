import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './start/project.js';

/** A library's heading with nothing under it. */
const BARE_HEADING = /^## (\S+) - \d.*\n(?=\n## |\s*$(?![^]))/gm;
const FROM_LICENCE_HEADING = /^#* *licen[cs]e\s*\n(?:-+\n)?([^]+)/im;

/** What a library's manifest declares, where it publishes no text at all. */
const DECLARED = new Map([['lazy-val', 'By Vladimir Krivosheev, under the MIT licence.']]);

/** @param {string} library */
function licenceInReadme(library) {
  const folder = path.join(ROOT, 'node_modules', library);
  const readme = readdirSync(folder).find((name) => /^readme/i.test(name));
  const licence = readme && FROM_LICENCE_HEADING.exec(readFileSync(path.join(folder, readme), 'utf8'))?.[1];
  if (!licence) throw new Error(`${library} is bundled, but publishes no licence text.`);
  return licence.trim();
}

/**
 * Vite takes a library's licence from its licence file, and a few have theirs only in their README.
 * @param {string} file
 */
export function completeNotices(file) {
  const notices = readFileSync(file, 'utf8');
  writeFileSync(
    file,
    notices.replaceAll(
      BARE_HEADING,
      (heading, library) =>
        `${heading}\n${DECLARED.get(String(library)) ?? licenceInReadme(String(library))}\n`,
    ),
  );
}
