import { Alert, Button, Group, Select, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listAssignees } from '#contract/calls/tasks.ts';
import { wordError } from '../api/problem.ts';
import { useCall } from '../api/use-call.ts';

interface Props {
  hotel: { pid: number };
  /** A user's pid. */
  value: number | null;
  onChange: (pid: number | null) => void;
}

/** Chooses among those who can be given a task at the hotel. It takes a dialog's first focus. */
export function AssigneeSelect({ hotel, value, onChange }: Props) {
  const { t } = useTranslation();
  const { data, error, refetch } = useCall(listAssignees, { params: { pid: hotel.pid } });
  const people = new Map(data?.assignees.map((person) => [String(person.pid), person]));

  if (error && !data) {
    return (
      <Alert color="red" py="xs">
        <Group justify="space-between" gap="xs">
          {t('assign.peopleFailed', { cause: wordError(error) })}
          <Button variant="default" size="xs" onClick={() => void refetch()}>
            {t('common.retry')}
          </Button>
        </Group>
      </Alert>
    );
  }
  if (data?.assignees.length === 0) {
    return (
      <Alert color="yellow" py="xs">
        {t('assign.nobody')}
      </Alert>
    );
  }
  return (
    <Select
      data-autofocus
      required
      searchable
      selectFirstOptionOnChange
      openOnFocus={false}
      label={t('assign.assignee')}
      placeholder={t('assign.choose')}
      nothingFoundMessage={data ? t('assign.noMatch') : t('states.loading')}
      data={[...people].map(([pid, { name }]) => ({ value: pid, label: name }))}
      renderOption={({ option }) => (
        <Group justify="space-between" gap="xs" flex={1}>
          {option.label}
          <Text span size="xs" opacity={0.8}>
            {t(`roles.names.${people.get(option.value)?.role}`)}
          </Text>
        </Group>
      )}
      value={value === null ? null : String(value)}
      onKeyDown={(event) => {
        // With a name typed but not yet chosen, Enter would save the form with the assignee before.
        const isChosen = event.currentTarget.value === people.get(String(value))?.name;
        if (event.key === 'Enter' && !isChosen) event.preventDefault();
      }}
      onChange={(chosen) => onChange(chosen === null ? null : Number(chosen))}
    />
  );
}
