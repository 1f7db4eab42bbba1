import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { importOwnResults } from '#contract/calls/own-imports.ts';
import { listOwnSources } from '#contract/calls/own-sources.ts';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import { wordError } from '../api/problem.ts';
import { useCall } from '../api/use-call.ts';
import { wordAccess, type TokenAccess } from './token-access.ts';

const keyOf = ({ read_only, push_source }: TokenAccess) => String(push_source?.pid ?? read_only);

interface Props {
  value: TokenAccess;
  onChange: (access: TokenAccess) => void;
}

/** What a new token may do: read, do everything, or push to one own source. */
export function AccessSelect({ value, onChange }: Props) {
  const { t } = useTranslation();
  const can = useCan();
  const mayPush = useFeature('own-sources') && can(importOwnResults);
  const own = useCall(listOwnSources, undefined, { enabled: mayPush });
  const choices: TokenAccess[] = [
    { read_only: true },
    { read_only: false },
    ...(own.data?.sources ?? []).map(({ pid, name }) => ({ read_only: false, push_source: { pid, name } })),
  ];

  return (
    <Select
      label={t('account.tokens.access')}
      description={wordAccess(value).hint}
      error={own.error && wordError(own.error)}
      data={choices.map((choice) => ({ value: keyOf(choice), label: wordAccess(choice).label }))}
      value={keyOf(value)}
      onChange={(key) => onChange(choices.find((choice) => keyOf(choice) === key) ?? value)}
    />
  );
}
