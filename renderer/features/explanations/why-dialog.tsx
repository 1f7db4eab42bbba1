import { Button, Group, SegmentedControl, SimpleGrid, Stack } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  getGroupExplanation,
  getHotelExplanation,
  type Loss,
  type Reason,
  type ScoreName,
} from '#contract/calls/explanations.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { hotelCountOf } from '#contract/explanation-words.ts';
import { parseTag } from '#contract/tags.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { addDays, today } from '#renderer/shared/days.ts';
import { focusOnMount } from '#renderer/shared/host/entry/focus-on-mount.ts';
import { DayChoice } from './day-choice.tsx';
import { HotelParts } from './hotel-parts.tsx';
import { Losses } from './losses.tsx';
import type { Hotel, Question } from './question.ts';
import { Reasons } from './reasons.tsx';

const SCORES = ['overall', ...AXES] as const;

interface AnswerProps {
  hotel: Hotel | null;
  tag?: string;
  question: Question;
  onHotel: (hotel: Hotel) => void;
}

function Answer({ hotel, tag, question, onHotel }: AnswerProps) {
  const { t } = useTranslation();
  const query = { ...question };
  const ofGroup = useCall(
    getGroupExplanation,
    { query: { ...query, tag, brief: 'true' } },
    { enabled: !hotel },
  );
  const ofHotel = useCall(
    getHotelExplanation,
    { params: { pid: hotel?.pid ?? 0 }, query },
    { enabled: !!hotel },
  );
  const hotelsBehind = (line: Loss | Reason) =>
    hotelCountOf(line) && (
      <HotelParts
        line={line}
        question={{ ...question, tag }}
        onHotel={onHotel}
        onOutdated={ofGroup.refetch}
      />
    );

  return (
    <Loaded query={hotel ? ofHotel : ofGroup}>
      {({ day, score, ...rest }) => {
        if (day === null)
          return <Empty title={t('explanation.noRecord')} hint={t('explanation.noRecordHint')} />;
        if (score === null) return <Empty title={t('dashboard.notMeasured')} />;
        const explanation = { ...rest, day, score };
        return (
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
            <Reasons explanation={explanation} question={question} hotelsBehind={hotelsBehind} />
            <Losses explanation={explanation} hotel={hotel} hotelsBehind={hotelsBehind} />
          </SimpleGrid>
        );
      }}
    </Loaded>
  );
}

interface Props {
  hotel: Hotel | null;
  tag?: string;
  score: ScoreName;
  onClose: () => void;
}

export default function WhyDialog({ hotel: openedFor, tag, score, onClose }: Props) {
  const { t } = useTranslation();
  const [hotel, setHotel] = useState(openedFor);
  const [question, ask] = useState<Question>(() => ({ score, from: addDays(today(), -1), to: today() }));
  const group = tag ? t('tagged.meanOfTag', parseTag(tag)) : t('explanation.yourHotels');
  const title = t('explanation.title', { subject: hotel?.name ?? group });

  return (
    <Dialog title={title} size="68rem" centered={false} yOffset="4dvh" onClose={onClose}>
      <Stack gap="lg" mih="26rem">
        <Group justify="space-between" gap="xs">
          <SegmentedControl
            size="xs"
            aria-label={t('explanation.score')}
            data={SCORES.map((name) => ({ value: name, label: t(`axes.${name}`) }))}
            value={question.score}
            onChange={(score) => ask({ ...question, score })}
          />
          <DayChoice question={question} onChange={ask} />
        </Group>
        {hotel !== openedFor && (
          <Button
            ref={focusOnMount}
            variant="subtle"
            size="compact-sm"
            w="fit-content"
            my={-8}
            leftSection={<IconArrowLeft size={15} aria-hidden />}
            onClick={() => setHotel(openedFor)}
          >
            {t('explanation.back')}
          </Button>
        )}
        <Answer hotel={hotel} tag={tag} question={question} onHotel={setHotel} />
      </Stack>
    </Dialog>
  );
}
