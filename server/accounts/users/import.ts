import type { ListImportResult } from '#contract/calls/list-imports.ts';
import { unionOf } from '#server/api/access/hotel-rights.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { summarize } from '#server/platform/imports/list-plan.ts';
import { convertRows } from '#server/platform/imports/read-table.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { addUser, changeUsers, editUser } from './changes.ts';
import { namedTags } from './grants.ts';
import { readUserFile, type UserImportQuery } from './import-file.ts';
import { userPlanner } from './import-plan.ts';
import { changeUserAs, type Granter } from './manage.ts';

/** Adds the file's new users and, if asked to, updates those whose address exists. */
export async function importUserFile(
  granter: Granter,
  file: Uint8Array,
  query: UserImportQuery,
): Promise<ListImportResult> {
  const { db, calendar, caller, audit } = granter;
  const table = await readUserFile(file, query, calendar);

  return changeUsers(db, async (trx) => {
    const steps = await convertRows(table, await userPlanner(trx, caller, table.rows, query));
    const { creations, updates, answer } = summarize(steps, table, query);
    const disabled = creations.flatMap(({ grant }) => (grant.isEnabled ? [] : grant.email));
    if (disabled.length > 0)
      answer.notes.unshift(describeProblem('import_disabled', { count: disabled.length }));
    if (query.dry_run) return answer;

    const services = { ...granter, db: trx };
    for (const { id, fields } of updates) {
      await changeUserAs(services, id, 'user-changed', () => editUser(services, id, fields));
    }
    for (const { fields } of creations) await addUser(services, fields);
    await audit.record(trx, {
      action: 'users-imported',
      hotels: unionOf(...creations.map(({ grant }) => grant.hotels)),
      tags: namedTags(...creations.map(({ grant }) => grant)),
      after: { ...importCounts(answer), created: answer.created, ...(disabled.length > 0 && { disabled }) },
    });
    return answer;
  });
}
