import { Checkbox, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type ExpectedSources,
  getExpectedSources,
  nameExpectedSources,
} from '#contract/calls/expected-sources.ts';
import { inSourceOrder, sourcesIn } from '#contract/catalogue/index.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { useEdit } from '../api/use-edit.ts';
import { FormModal } from '../components/form-modal.tsx';
import { useWeightReason, WeightReasonInput } from '../weights/weight-reason.tsx';
import { useCatalogue } from './own-sources.ts';
import { sourceNames } from './source-names.ts';

type Named = Pick<ExpectedSources, 'sources'>;

export function ExpectedSourcesDialog({ saved, onClose }: { saved: ExpectedSources; onClose: () => void }) {
  const { t } = useTranslation();
  // `saved` follows the server while the dialog is open.
  const [loaded] = useState<Named>({ sources: saved.sources });
  const [sources, setSources] = useState(saved.sources);
  // With the saved ones, so that none is dropped unseen if the names could not be loaded.
  const choices = inSourceOrder([...sourcesIn(useCatalogue()), ...loaded.sources]);
  const editOf = useEdit<Named>({ sources: t('expectedSources.title') }, (named) => ({
    sources: sourceNames(named.sources) || t('expectedSources.noneNamed'),
  }));
  const byMajority = saved.sources.length === 0 && sourceNames(saved.in_force);
  const reason = useWeightReason();
  const save = useAction(
    async () => {
      const current = { sources: (await send(getExpectedSources)).sources };
      const edit = editOf({ loaded, edited: { sources }, current });
      if (edit.sources) await send(nameExpectedSources, { body: { ...edit, sources, ...reason.sent } });
    },
    { success: t('expectedSources.saved'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('expectedSources.title')}
      action={save}
      failure={t('expectedSources.failed')}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <Checkbox.Group
        label={t('expectedSources.choose')}
        description={t('expectedSources.explanation')}
        value={sources}
        onChange={(ticked) => setSources(choices.filter((source) => ticked.includes(source)))}
      >
        <Stack gap="xs" mt="sm">
          {choices.map((source, index) => (
            <Checkbox
              key={source}
              value={source}
              label={t(`sources.${source}`)}
              data-autofocus={index === 0 || undefined}
            />
          ))}
        </Stack>
      </Checkbox.Group>
      <Text size="sm" c="dimmed">
        {t('expectedSources.withNone')} {byMajority && t('expectedSources.inForce', { sources: byMajority })}
      </Text>
      <WeightReasonInput reason={reason} />
    </FormModal>
  );
}
