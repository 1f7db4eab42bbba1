import { Alert, Button, Group, Progress, ScrollArea, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';
import { parseTag } from '#contract/tags.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { monthName } from '#renderer/shared/format.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { reportFailure } from '#renderer/shared/host/save-file.ts';
import type { Month } from '#renderer/shared/months.ts';
import { useAllReports } from './use-all-reports.ts';
import { useReportedHotels } from './use-reported-hotels.ts';

type Run = ReturnType<typeof useAllReports>;

function RunProgress({
  run: { savedCount: saved, failures, wasCancelled },
  total,
}: {
  run: Run;
  total: number;
}) {
  const { t } = useTranslation();
  return (
    <>
      <Progress value={(100 * saved) / total} aria-label={t('allReports.progress')} />
      <Text component="output" size="sm" fw={500} className="figures">
        {wasCancelled ? t('allReports.cancelled', { saved, total }) : t('allReports.saved', { saved, total })}
      </Text>
      {failures.length > 0 && (
        <Alert color="red" title={t('allReports.failed', { count: failures.length })}>
          <ScrollArea.Autosize mah={160} viewportProps={{ tabIndex: 0 }}>
            {failures.map(({ hotel, error }) => (
              <Text key={hotel.pid} size="sm" style={{ overflowWrap: 'anywhere' }}>
                {t('allReports.failure', { hotel: hotel.name, cause: wordError(error) })}
              </Text>
            ))}
          </ScrollArea.Autosize>
        </Alert>
      )}
    </>
  );
}

interface Props {
  month: Month;
  tag?: string;
  onClose: () => void;
}

function AllReports({ hotels, month, tag, onClose }: Props & { hotels: Property[] }) {
  const { t } = useTranslation();
  const { desktop } = bridge;
  const run = useAllReports(hotels, month, tag);
  const handle = run.destination?.handle;
  const values = { count: hotels.length, month: `${monthName(month.month)} ${month.year}` };
  const startLabel = desktop ? t('allReports.chooseFolder') : t('allReports.download');

  return (
    <Stack gap="sm">
      <Text size="sm">{desktop ? t('allReports.toFolder', values) : t('allReports.toZip', values)}</Text>
      {tag && <Text size="sm">{t('tagged.onlyTagged', parseTag(tag))}</Text>}
      {run.destination && <RunProgress run={run} total={hotels.length} />}
      <Group justify="flex-end" gap="xs" mt="xs">
        {desktop && handle && (
          <Button variant="subtle" mr="auto" onClick={() => void reportFailure(desktop.showFile(handle))}>
            {t('host.showInFolder')}
          </Button>
        )}
        <Button variant="default" onClick={run.isRunning ? run.cancel : onClose}>
          {run.isRunning ? t('common.cancel') : t('allReports.close')}
        </Button>
        {run.savedCount < hotels.length && (
          <BusyButton loading={run.isRunning} onClick={run.start}>
            {run.destination && !run.isRunning ? t('allReports.rest') : startLabel}
          </BusyButton>
        )}
      </Group>
    </Stack>
  );
}

/** Closing it cancels the run, so a stray click beside it does not. */
export default function AllReportsDialog(props: Props) {
  const { t } = useTranslation();
  const query = useReportedHotels(props.month, props.tag);
  return (
    <Dialog title={t('allReports.open')} onClose={props.onClose} closeOnClickOutside={false} size="lg">
      <Loaded query={query}>
        {(hotels) =>
          hotels.length > 0 ? (
            <AllReports hotels={hotels} {...props} />
          ) : (
            <Empty title={t('allReports.noHotels')} />
          )
        }
      </Loaded>
    </Dialog>
  );
}
