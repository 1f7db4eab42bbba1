import { Alert, Card, Group, List, Radio, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { type SyntheticEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { createOwnSource, MOST_OWN_SOURCES, type NewSource } from '#contract/calls/own-sources.ts';
import {
  SOURCE_TEMPLATE_IDS,
  sourceFromTemplate,
  type SourceTemplateId,
} from '#contract/own-source-templates.ts';
import { send } from '#renderer/shared/api/client.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { useOwnSources } from '#renderer/shared/sources/own-sources.ts';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { AreaFrame } from '../frame/area-frame.tsx';
import { addressOf } from '../frame/place.ts';
import { SettingsFields, settingsIn, type TypedSettings } from './settings-fields.tsx';
import { useDiscardGuard } from './use-discard-guard.tsx';
import { wordKind } from './words.ts';

type Start = SourceTemplateId | 'nothing';

const NOTHING: NewSource = {
  name: '',
  api_scoring_weight: 10,
  stale_after_days: 45,
  template: null,
  checks: [],
};

function StartChoice({ value, onChange }: { value: Start; onChange: (start: Start) => void }) {
  const { t } = useTranslation();
  return (
    <Radio.Group label={t('addSource.start')} value={value} onChange={onChange}>
      <Stack gap="sm" mt="xs">
        {SOURCE_TEMPLATE_IDS.map((id) => (
          <Radio
            key={id}
            value={id}
            label={t(`sourceTemplates.${id}.name`)}
            description={t(`sourceTemplates.${id}.about`)}
          />
        ))}
        <Radio value="nothing" label={t('addSource.nothing')} description={t('addSource.nothingHint')} />
      </Stack>
    </Radio.Group>
  );
}

function TemplateChecks({ checks }: Pick<NewSource, 'checks'>) {
  const { t } = useTranslation();
  return (
    <div>
      <Text size="sm" fw={500}>
        {t('addSource.checks')}
      </Text>
      <List size="sm" listStyleType="disc">
        {checks.map((check) => (
          <List.Item key={check.name}>
            {check.name}{' '}
            <Text span inherit c="dimmed">
              ({wordKind(check)})
            </Text>
          </List.Item>
        ))}
      </List>
    </div>
  );
}

function AddSourceForm() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [start, setStart] = useState<Start>(SOURCE_TEMPLATE_IDS[0]);
  // Kept apart, so that what was typed outlasts the choice of another template.
  const [changes, setChanges] = useState<Partial<TypedSettings>>({});
  const reason = useWeightReason();
  const base = start === 'nothing' ? NOTHING : sourceFromTemplate(start, t);
  const typed = { ...base, ...changes };
  const settings = settingsIn(typed);

  const add = useAction((body: NewSource) => send(createOwnSource, { body }), {
    success: t('addSource.added'),
    failure: false,
    onSuccess: ({ source }) => void navigate(addressOf(source.id)),
  });
  const isEdited = Object.keys(changes).length > 0;
  const { question } = useDiscardGuard(isEdited && !add.isPending && !add.isSuccess);
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (settings) add.mutate({ ...base, ...settings, ...reason.sent });
  }

  return (
    <form noValidate onSubmit={submit}>
      <Group align="flex-start" gap="xl">
        <div style={{ flex: '1 1 18rem' }}>
          <StartChoice value={start} onChange={setStart} />
        </div>
        <Stack gap="sm" flex="1 1 22rem">
          <SettingsFields typed={typed} onChange={(more) => setChanges({ ...changes, ...more })} />
          {base.checks.length > 0 && <TemplateChecks checks={base.checks} />}
          <WeightReasonInput reason={reason} />
          {add.error && (
            <Alert color="red" py="xs" icon={<IconAlertTriangle size={18} aria-hidden />}>
              {t('addSource.failed')}. {wordError(add.error)}
            </Alert>
          )}
          <Group justify="flex-end" gap="sm">
            <Text size="sm" c="dimmed" flex="1 1 14rem">
              {t('addSource.movesNobody')}
            </Text>
            <BusyButton type="submit" disabled={!settings} loading={add.isPending}>
              {t('addSource.submit')}
            </BusyButton>
          </Group>
        </Stack>
      </Group>
      {question}
    </form>
  );
}

export function AddSourcePage() {
  const { t } = useTranslation();
  const isFull = useOwnSources().length >= MOST_OWN_SOURCES;
  return (
    <AreaFrame>
      <Page title={t('integrations.addSource')} description={t('addSource.description')}>
        <Card maw={1000} padding="lg">
          {isFull ? (
            <Empty
              title={t('problems.too_many_sources', { most: MOST_OWN_SOURCES })}
              hint={t('addSource.fullHint')}
            />
          ) : (
            <AddSourceForm />
          )}
        </Card>
      </Page>
    </AreaFrame>
  );
}
