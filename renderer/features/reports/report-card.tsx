import { Group } from '@mantine/core';
import { IconDownload, IconFolderDown } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';
import { reportFileName } from '#contract/calls/reports.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { MonthSelect, YearSelect } from '#renderer/shared/components/period-selects.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { saveAndOffer } from '#renderer/shared/host/save-file.ts';
import { type Month, thisMonth } from '#renderer/shared/months.ts';
import { toast } from '#renderer/shared/toast.tsx';
import { useFetchReport } from './use-fetch-report.ts';

const AllReportsDialog = lazy(() => import('./all-reports-dialog.tsx'));

const FIRST_REPORT_YEAR = 2025;

function AllReportsButton({ month, tag }: { month: Month; tag?: string }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        label={t('allReports.open')}
        icon={IconFolderDown}
        size={24}
        my={-2}
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <Suspense>
          <AllReportsDialog month={month} tag={tag} onClose={() => setOpen(false)} />
        </Suspense>
      )}
    </>
  );
}

/** Downloads a month's PDF: the hotel's, or without one the group's, which a tag may narrow. */
export function ReportCard({ hotel, tag }: { hotel: Property | null; tag?: string }) {
  const { t } = useTranslation();
  const [month, setMonth] = useState(() => thisMonth().month);
  const [year, setYear] = useState(() => thisMonth().year);
  const can = useCan();
  const maySaveAll = useFeature('all-reports') && can('data.read');
  const fetchReport = useFetchReport();

  const download = useMutation({
    mutationFn: async () => {
      const bytes = await fetchReport({ year, month }, { propertyPid: hotel?.pid, tag });
      await saveAndOffer(reportFileName({ year, month }, hotel?.code ?? tag), bytes);
    },
    onError: (error): void => {
      const action = { label: t('common.retry'), run: () => download.mutate() };
      toast.error(wordError(error), { title: t('reportCard.failed'), action });
    },
  });

  return (
    <Section
      title={t('reportCard.title')}
      flex="none"
      actions={maySaveAll && <AllReportsButton month={{ year, month }} tag={tag} />}
    >
      <Group gap="xs">
        <MonthSelect value={month} onChange={setMonth} flex="3 0 8rem" />
        <YearSelect from={FIRST_REPORT_YEAR} value={year} onChange={setYear} flex="1 0 5.5rem" />
      </Group>
      <BusyButton
        mt="xs"
        variant="light"
        leftSection={<IconDownload size={16} aria-hidden />}
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {t('reportCard.download')}
      </BusyButton>
    </Section>
  );
}
