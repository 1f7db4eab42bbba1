import { Button } from '@mantine/core';
import { IconHelpCircle } from '@tabler/icons-react';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ScoreName } from '#contract/calls/explanations.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import type { Hotel } from './question.ts';

const WhyDialog = lazy(() => import('./why-dialog.tsx'));

interface Props {
  /** Null for the mean over the user's hotels. */
  hotel: Hotel | null;
  /** Narrows that mean. */
  tag?: string;
  score: ScoreName;
  /** For the overall score, on a page that has no card for it. */
  isLabelled?: boolean;
}

export function WhyButton({ hotel, tag, score, isLabelled }: Props) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  if (!useFeature('explanations')) return null;

  const open = () => setOpen(true);
  return (
    <>
      {isLabelled ? (
        <Button variant="light" leftSection={<IconHelpCircle size={17} aria-hidden />} onClick={open}>
          {t('explanation.openOverall')}
        </Button>
      ) : (
        <IconButton
          label={t('explanation.open')}
          icon={IconHelpCircle}
          variant="light"
          color="accent"
          size={22}
          onClick={open}
        />
      )}
      {isOpen && (
        <Suspense>
          <WhyDialog hotel={hotel} tag={tag} score={score} onClose={() => setOpen(false)} />
        </Suspense>
      )}
    </>
  );
}
