import { takesAttestations, type ManualGroup, type ManualGroupEdit } from '#contract/calls/manual-entries.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import { editModel, type Authorship } from '#server/engine/weights/models.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { termsOf, toCategory, toManualGroup } from './group-category.ts';
import { readManualGroups } from './queries.ts';
import { redateToggles, unsetToggles } from './toggles.ts';

/** Each manual group adds a column to the matrix and a level to every daily record. */
const MOST_MANUAL_GROUPS = 200;

const NEW_MANUAL_GROUP = {
  description: '',
  deduct_score: false,
  awareness_score: 10,
  compliance_score: 10,
  experience_score: 10,
};

/** Case-insensitive, because category weights are matched that way. */
export const manualGroupNamed = (groups: ManualGroup[], name: string) =>
  groups.find((group) => group.name.toLowerCase() === name.toLowerCase());

function requireFreeName(others: ManualGroup[], name: string) {
  if (manualGroupNamed(others, name)) throw new Refusal(409, 'group_name_taken', { name });
}

function checkTerms(others: ManualGroup[], group: ManualGroup) {
  // Expiry would give its points back.
  if (group.deduct_score && (takesAttestations(group) || group.template))
    throw new Refusal(400, 'deducting_group_has_terms');
  const twin = group.template && others.find(({ template }) => template === group.template);
  if (twin) throw new Refusal(409, 'template_in_use', { name: twin.name });
}

const storeInModel = (change: ScoreChange, groups: ManualGroup[], by: Authorship) =>
  editModel(
    change,
    ({ model }) => ({
      ...model,
      manualEntries: { ...model.manualEntries, categories: groups.map(toCategory) },
    }),
    by,
  );

const storeVersion = ({ trx, now }: ScoreChange, group: ManualGroup, { isDeleted = false } = {}) =>
  trx
    .insertInto('manual_group_versions')
    .values({ group_id: group.pid, at: now, name: group.name, ...termsOf(group), is_deleted: isDeleted })
    .execute();

export async function findManualGroup({ trx }: ScoreChange, id: number) {
  const { groups } = await readManualGroups(trx);
  const group = groups.find(({ pid }) => pid === id);
  if (!group) throw new Refusal(404, 'no_such_group');
  return { group, groups, others: groups.filter((other) => other !== group) };
}

export async function addManualGroup(
  change: ScoreChange,
  fields: ManualGroupEdit & { name: string },
  by: Authorship = {},
): Promise<ManualGroup> {
  const { groups } = await readManualGroups(change.trx);
  const draft = { pid: 0, ...NEW_MANUAL_GROUP, ...fields };
  checkTerms(groups, draft);
  requireFreeName(groups, fields.name);
  if (groups.length >= MOST_MANUAL_GROUPS)
    throw new Refusal(409, 'too_many_groups', { most: MOST_MANUAL_GROUPS });

  const row = await change.trx
    .insertInto('manual_groups')
    .values({ description: draft.description, ...termsOf(draft) })
    .returningAll()
    .executeTakeFirstOrThrow();
  const group = toManualGroup(row, toCategory({ ...draft, pid: row.id }));
  await storeVersion(change, group);
  await storeInModel(change, [...groups, group], by);
  return group;
}

export async function editManualGroup(
  change: ScoreChange & Needs<'calendar'>,
  id: number,
  fields: ManualGroupEdit,
  by: Authorship,
): Promise<ManualGroup> {
  const { group, groups, others } = await findManualGroup(change, id);
  const draft = { ...group, ...fields };
  checkTerms(others, draft);
  requireFreeName(others, draft.name);

  const row = await change.trx
    .updateTable('manual_groups')
    .set({ description: draft.description, ...termsOf(draft) })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
  const edited = toManualGroup(row, toCategory(draft));
  if (edited.validity_days !== group.validity_days)
    await redateToggles(change, change.calendar, id, row.validity_days);
  await storeVersion(change, edited);
  await storeInModel(change, groups.with(groups.indexOf(group), edited), by);
  return edited;
}

/** Its history stays, and so do its attestations. */
export async function removeManualGroup(change: ScoreChange, id: number, by: Authorship): Promise<void> {
  const { trx, now } = change;
  const { group, others } = await findManualGroup(change, id);
  await unsetToggles(change, id);
  await trx
    .updateTable('manual_exemptions')
    .set({ ended_at: now })
    .where('group_id', '=', id)
    .where('ended_at', 'is', null)
    .execute();
  await trx.deleteFrom('manual_groups').where('id', '=', id).execute();
  await storeVersion(change, group, { isDeleted: true });
  await storeInModel(change, others, by);
}
