// Reads and saves a source's definition. A save reads it again first, so that it undoes nobody else's.
import { t } from 'i18next';
import {
  type CheckEdit,
  type CheckFields,
  getOwnSource,
  type OwnCheck,
  type OwnSource,
  type SourceEdit,
  updateOwnSource,
} from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { pidOfOwn } from '#contract/catalogue/own-sources.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';

/** It never has data for someone who may not read settings. */
export function useDefinition(source: OwnSourceId) {
  const can = useCan();
  return useCall(getOwnSource, { params: { pid: pidOfOwn(source) } }, { enabled: can(getOwnSource) });
}

/** `editOver` makes the edit from the source as it is now. */
export async function saveSource(pid: number, editOver: (current: OwnSource) => SourceEdit): Promise<void> {
  const { source } = await send(getOwnSource, { params: { pid } });
  await send(updateOwnSource, { params: { pid }, body: editOver(source) });
}

/** An edit lists all the checks that are to stay. One with nothing but its pid stays as it is. */
function listing({ checks }: OwnSource, change: (untouched: CheckEdit[]) => CheckEdit[]): SourceEdit {
  const pids = checks.map(({ pid }) => pid);
  return { checks: change(pids.map((pid) => ({ pid }))), expected_checks: pids };
}

export const withNewCheck = (source: OwnSource, check: Partial<CheckFields>) =>
  listing(source, (all) => [...all, check]);

export const withEditedCheck = (source: OwnSource, edit: CheckEdit) =>
  listing(source, (all) => all.map((check) => (check.pid === edit.pid ? edit : check)));

export const withoutCheck = (source: OwnSource, { pid }: OwnCheck) =>
  listing(source, (all) => all.filter((check) => check.pid !== pid));

/** The check as the source now has it. */
export function presentCheck({ checks }: OwnSource, { pid, name }: OwnCheck): OwnCheck {
  const check = checks.find((each) => each.pid === pid);
  if (!check) throw new Error(t('ownChecks.gone', { name }));
  return check;
}
