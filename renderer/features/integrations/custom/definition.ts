// Reads and saves a source's definition. A save reads it again first, so that it undoes nobody else's.
import { t } from 'i18next';
import {
  type CheckEdit,
  getOwnSource,
  type OwnCheck,
  type OwnSource,
  previewOwnSource,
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

/** An edit that names only the check that it is about, since the others may change before it is sent. */
export type Change = SourceEdit & {
  /** With a pid it edits that check, and without one it adds a check. */
  check?: CheckEdit;
  deletedCheck?: number;
};

/** The server wants every check that is to stay. One with nothing but its pid stays as it is. */
function editOf({ checks }: OwnSource, { check, deletedCheck, ...edit }: Change): SourceEdit {
  if (!check && !deletedCheck) return edit;
  const pids = checks.map(({ pid }) => pid);
  const kept = pids
    .filter((pid) => pid !== deletedCheck)
    .map((pid) => (pid === check?.pid ? check : { pid }));
  return { ...edit, checks: check && !check.pid ? [...kept, check] : kept, expected_checks: pids };
}

const readSource = async (pid: number) => (await send(getOwnSource, { params: { pid } })).source;

/** `changeOver` makes the change from the source as it is now. */
export async function saveChange(pid: number, changeOver: (current: OwnSource) => Change): Promise<void> {
  const current = await readSource(pid);
  await send(updateOwnSource, { params: { pid }, body: editOf(current, changeOver(current)) });
}

export const previewChange = async (pid: number, change: Change) =>
  send(previewOwnSource, { params: { pid }, body: editOf(await readSource(pid), change) });

/** The check as the source now has it. */
export function presentCheck({ checks }: OwnSource, { pid, name }: OwnCheck): OwnCheck {
  const check = checks.find((each) => each.pid === pid);
  if (!check) throw new Error(t('ownChecks.gone', { name }));
  return check;
}
