import { Badge, Button, Group } from '@mantine/core';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Duty } from '#contract/calls/attestations.ts';
import { useDuty } from '#renderer/shared/attestations/use-duty.ts';
import { FocusKeeper } from '#renderer/shared/components/focus-keeper.tsx';
import { loadRestOfEnglish } from '#renderer/shared/language.ts';

/** The first screen carries neither the form nor its words. */
const SubmitDialog = lazy(async () => {
  const [dialog] = await Promise.all([
    import('#renderer/shared/attestations/submit-dialog.tsx'),
    loadRestOfEnglish(),
  ]);
  return { default: dialog.SubmitDialog };
});

/** A quest's "I did it", on the dashboard's card. Its page has the rest, such as a failure to load this. */
export default function CardClaim({ hotelPid, questId }: { hotelPid: number; questId: number }) {
  const { t } = useTranslation();
  const [claimed, claim] = useState<Duty>();
  const duty = useDuty({ propertyPid: hotelPid, quest_pid: questId }).data?.duties[0];
  return (
    <FocusKeeper>
      <Group gap="xs" data-row>
        {duty?.may_submit && (
          <Button variant="light" size="xs" onClick={() => claim(duty)}>
            {t('quests.didIt')}
          </Button>
        )}
        {duty?.state === 'waiting' && <Badge>{t('quests.card.waiting')}</Badge>}
        {duty?.state === 'rejected' && <Badge color="red">{t('quests.card.rejected')}</Badge>}
      </Group>
      {claimed && (
        <Suspense>
          <SubmitDialog duty={claimed} onClose={() => claim(undefined)} />
        </Suspense>
      )}
    </FocusKeeper>
  );
}
