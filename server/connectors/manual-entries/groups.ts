import type { ManualGroupEdit, ManualGroup } from '#contract/calls/manual-entries.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import { editModel } from '#server/engine/weights/models.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { toCategory } from './group-category.ts';
import { readManualGroups } from './queries.ts';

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

const storeInModel = (change: ScoreChange, groups: ManualGroup[]) =>
  editModel(change, ({ model }) => ({
    ...model,
    manualEntries: { ...model.manualEntries, categories: groups.map(toCategory) },
  }));

export async function findManualGroup({ trx }: ScoreChange, id: number) {
  const { groups } = await readManualGroups(trx);
  const group = groups.find(({ pid }) => pid === id);
  if (!group) throw new Refusal(404, 'no_such_group');
  return { group, groups, others: groups.filter((other) => other !== group) };
}

export async function addManualGroup(
  change: ScoreChange,
  fields: ManualGroupEdit & { name: string },
): Promise<ManualGroup> {
  const { groups } = await readManualGroups(change.trx);
  requireFreeName(groups, fields.name);
  if (groups.length >= MOST_MANUAL_GROUPS)
    throw new Refusal(409, 'too_many_groups', { most: MOST_MANUAL_GROUPS });

  const values = { ...NEW_MANUAL_GROUP, ...fields };
  const { id } = await change.trx
    .insertInto('manual_groups')
    .values({ description: values.description })
    .returning('id')
    .executeTakeFirstOrThrow();
  const group = { pid: id, ...values };
  await storeInModel(change, [...groups, group]);
  return group;
}

export async function editManualGroup(
  change: ScoreChange,
  id: number,
  fields: ManualGroupEdit,
): Promise<ManualGroup> {
  const { group, groups, others } = await findManualGroup(change, id);
  const edited = { ...group, ...fields };
  requireFreeName(others, edited.name);

  await change.trx
    .updateTable('manual_groups')
    .set({ description: edited.description })
    .where('id', '=', id)
    .execute();
  await storeInModel(change, groups.with(groups.indexOf(group), edited));
  return edited;
}

export async function removeManualGroup(change: ScoreChange, id: number): Promise<void> {
  const { others } = await findManualGroup(change, id);
  await change.trx.deleteFrom('manual_groups').where('id', '=', id).execute();
  await storeInModel(change, others);
}
