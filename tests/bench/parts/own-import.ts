import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import { MOST_CHECKS } from '#contract/calls/own-sources.ts';
import { defineSource, importPath, resultsFile } from '#tests/support/own-sources.ts';
import { heading, show } from '../figures.ts';
import { codeOf } from '../groups.ts';
import type { Stage } from '../stage.ts';
import { showWait, whileCalling } from '../waits.ts';
import { showMemory } from './work.ts';

/** One check in five is open, and one in ten of the other rows fails. Each month a quarter of the subjects are new. */
function inventFile(hotels: number, month: number) {
  const rows = Array.from({ length: MOST_TABLE_ROWS }, (_, nth) => {
    const check = Math.floor(nth / hotels) % MOST_CHECKS;
    const start = `${codeOf(1 + (nth % hotels))},Check ${check}`;
    const person = Math.floor(nth / hotels / MOST_CHECKS);
    const name = `${person}-${person % 4 === 0 ? month : 0}`;
    return check % 5 === 0
      ? `${start},computer-${name},,,${nth},An old version of a program`
      : `${start},person.${name}@example.com,${(person + check) % 10 === 0 ? 'no' : 'yes'},,,`;
  });
  return resultsFile(rows);
}

/** The source is deleted afterwards. */
export async function measureOwnImport(stage: Stage) {
  const { admin, group } = stage;
  heading(`Importing ${MOST_TABLE_ROWS.toLocaleString('en')} results of ${MOST_CHECKS} checks`);
  const checks = Array.from({ length: MOST_CHECKS }, (_, nth) => ({
    name: `Check ${nth}`,
    kind: nth % 5 === 0 ? 'open' : 'share',
    awareness: 2,
  }));
  const source = await defineSource(admin, { name: `Measured at ${Date.now()}`, checks });

  async function measure(name: string, path: string, file: Buffer) {
    let note = '';
    const { ms, longestWait } = await whileCalling(stage, async () => {
      const { rejected_count: rejected, opened, closed } = await admin.post(path, file);
      if (rejected) throw new Error(`${rejected} rows were rejected`);
      if (opened !== undefined) note = `${opened} findings opened and ${closed} closed`;
    });
    show(name, ms, 'ms', { note });
    showWait(stage, name, longestWait);
  }

  const [first, next] = [inventFile(group.hotels, 0), inventFile(group.hotels, 1)];
  await measure('Its columns', `/api/custom/sources/${source.pid}/columns`, first);
  await measure('A dry run', importPath(source, 'dry_run=true'), first);
  await measure('The first import', importPath(source), first);
  await measure("The next month's", importPath(source, 'all_hotels=true'), next);
  showMemory(stage);
  await admin.delete(`/api/custom/sources/${source.pid}`);
}
