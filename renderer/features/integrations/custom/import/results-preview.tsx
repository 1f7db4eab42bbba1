import { Card, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { memo, useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { OwnImportResult } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { Checking } from '#renderer/shared/imports/checking.tsx';
import { ImportPreview } from '#renderer/shared/imports/import-preview.tsx';
import { MovesPreview } from '#renderer/shared/weights/moves-preview.tsx';
import { FileProblem } from './file-problem.tsx';
import classes from './import.module.css';
import type { Lack } from './mapping.ts';
import type { Previewed } from './outcome.ts';
import { ClosingMost, Unknowns } from './preview-warnings.tsx';
import { SampleRows } from './sample-rows.tsx';
import type { DryRun } from './use-dry-run.ts';

const SAID_ABOVE = 'own_closing_most';
const FIGURES = ['hotels', 'opened', 'closed', 'skipped'] as const;

const loaded = <Data,>(data: Data) => ({ data, error: null, dataUpdatedAt: 0, refetch: () => undefined });

function Figures({ result }: { result: OwnImportResult }) {
  const { t } = useTranslation();
  return (
    <Card padding="sm">
      <SimpleGrid component="dl" cols={{ base: 2, xs: FIGURES.length }} spacing="xs" m={0}>
        {FIGURES.map((figure) => (
          <div key={figure}>
            <Text component="dt" size="xs" c="dimmed">
              {t(`ownImport.figures.${figure}`)}
            </Text>
            <Text component="dd" size="lg" fw={600} className="figures">
              {formatCount(result[figure])}
            </Text>
          </div>
        ))}
      </SimpleGrid>
    </Card>
  );
}

/** It can list a thousand rejected rows, which must not be drawn again at each answer in the mapping. */
const Effects = memo(function Effects({ previewed, checks }: { previewed: Previewed; checks: OwnCheck[] }) {
  const { result } = previewed;
  const notes = result.notes?.filter(({ code }) => code !== SAID_ABOVE);
  return (
    <>
      <ClosingMost hotels={result.closing_most} />
      <Unknowns previewed={previewed} />
      <Figures result={result} />
      {result.sample.length > 0 && <SampleRows rows={result.sample} checks={checks} />}
      <ImportPreview result={{ ...result, notes }} />
      {result.preview && <MovesPreview query={loaded(result.preview)} />}
    </>
  );
});

interface Props {
  checks: OwnCheck[];
  lack: Lack | undefined;
  dryRun: DryRun;
}

/** What the import would do, kept up with the mapping beside it. */
export function ResultsPreview({ checks, lack, dryRun: { previewed, error, isBehind, retry } }: Props) {
  const { t } = useTranslation();
  const headingId = useId();

  return (
    <Stack
      component="section"
      gap="xs"
      aria-labelledby={headingId}
      aria-busy={isBehind}
      className={classes.preview}
    >
      <Group justify="space-between" gap="xs" mih={22}>
        <Title order={3} id={headingId}>
          {t('ownImport.preview')}
        </Title>
        {isBehind && <Checking />}
      </Group>
      {lack && (
        <Text component="output" size="sm" c="dimmed">
          {t(`ownImport.lacks.${lack}`)}
        </Text>
      )}
      {error && <FileProblem error={error} onRetry={retry} />}
      {previewed && <Effects previewed={previewed} checks={checks} />}
    </Stack>
  );
}
