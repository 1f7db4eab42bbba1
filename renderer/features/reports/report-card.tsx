import { Button, Group } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';
import { downloadReport, reportFileName } from '#contract/calls/reports.ts';
import { send } from '#renderer/shared/api/client.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { MonthSelect, YearSelect } from '#renderer/shared/components/period-selects.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { calendarDate } from '#renderer/shared/format.ts';
import { saveAndOffer } from '#renderer/shared/host/save-file.ts';
import { toast } from '#renderer/shared/toast.tsx';

const FIRST_REPORT_YEAR = 2025;

/** Downloads a month's PDF: the hotel's, or without one the group's. */
export function ReportCard({ hotel }: { hotel: Property | null }) {
  const { t } = useTranslation();
  const [month, setMonth] = useState(() => calendarDate().month);
  const [year, setYear] = useState(() => calendarDate().year);

  const download = useMutation({
    mutationFn: async () => {
      const bytes = await send(downloadReport, { body: { year, month, propertyPid: hotel?.pid } });
      await saveAndOffer(reportFileName({ year, month }, hotel?.code), bytes);
    },
    onError: (error): void => {
      const action = { label: t('common.retry'), run: () => download.mutate() };
      toast.error(wordError(error), { title: t('reportCard.failed'), action });
    },
  });

  return (
    <Section title={t('reportCard.title')} flex="none">
      <Group gap="xs">
        <MonthSelect value={month} onChange={setMonth} flex="3 0 8rem" />
        <YearSelect from={FIRST_REPORT_YEAR} value={year} onChange={setYear} flex="1 0 5.5rem" />
      </Group>
      <Button
        mt="xs"
        variant="light"
        leftSection={<IconDownload size={16} aria-hidden />}
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {t('reportCard.download')}
      </Button>
    </Section>
  );
}
