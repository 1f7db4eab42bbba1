import { Checkbox, Group } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ListImportResult } from '#contract/calls/list-imports.ts';

type Offered = NonNullable<ListImportResult['tag_columns']>;

/** By heading, for the columns where the user has overruled the server. */
export type TagColumnChoices = Map<string, boolean>;

/** Commas separate the headings, and the server ignores punctuation when it compares them. */
const listOf = (choices: TagColumnChoices, isTag: boolean) =>
  [...choices].flatMap(([heading, choice]) => (choice === isTag ? heading.replaceAll(',', ' ') : [])).join();

export const tagColumnQuery = (choices: TagColumnChoices) => ({
  tag_columns: listOf(choices, true),
  ignored_columns: listOf(choices, false),
});

interface Props {
  /** Undefined while the file is being checked. */
  offered: Offered | undefined;
  value: TagColumnChoices;
  onChange: (choices: TagColumnChoices) => void;
}

export function TagColumnChoice({ offered, value, onChange }: Props) {
  const { t } = useTranslation();
  // Each choice checks the file again, and the boxes must stay meanwhile to keep the focus.
  const [columns, setColumns] = useState(offered);
  if (offered && offered !== columns) setColumns(offered);
  if (!columns?.length) return null;

  const chosen = columns.flatMap(({ heading, is_tag }) => ((value.get(heading) ?? is_tag) ? heading : []));
  return (
    <Checkbox.Group
      label={t('hotelTags.columns')}
      value={chosen}
      onChange={(next) => {
        const changed = columns.filter(({ heading }) => next.includes(heading) !== chosen.includes(heading));
        onChange(
          new Map([...value, ...changed.map(({ heading }) => [heading, next.includes(heading)] as const)]),
        );
      }}
    >
      <Group mt={6} style={{ rowGap: 6 }} gap="xl">
        {[...new Set(columns.map(({ heading }) => heading))].map((heading) => (
          <Checkbox key={heading} value={heading} label={heading} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}
