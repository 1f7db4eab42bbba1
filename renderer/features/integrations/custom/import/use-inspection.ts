import { skipToken, useQuery } from '@tanstack/react-query';
import { inspectOwnFile } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { send } from '#renderer/shared/api/client.ts';
import { ASKED_ONCE, type ChosenFile } from '#renderer/shared/imports/chosen-file.ts';
import { withChecks } from './mapping.ts';

async function inspect({ pid, checks }: OwnSource, file: ChosenFile, encoding: string | undefined) {
  const found = await send(inspectOwnFile, { params: { pid }, query: { encoding }, body: await file.read() });
  // The guess leaves out a check whose result it cannot find, but the rows can only be for a source's only one.
  const [only, ...others] = checks;
  const isImplied = only && others.length === 0 && found.mapping.checks.length === 0;
  return isImplied ? { ...found, mapping: withChecks(found.mapping, [only.pid]) } : found;
}

/** A file's columns, and the mapping to start from. */
export const useInspection = (
  source: OwnSource,
  file: ChosenFile | undefined,
  encoding: string | undefined,
) =>
  useQuery({
    queryKey: ['own-file', source.pid, file?.id, encoding],
    queryFn: file ? () => inspect(source, file, encoding) : skipToken,
    ...ASKED_ONCE,
  });
