import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { useTranslation } from 'react-i18next';
import { importOwnResults } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { pathOf } from '#renderer/shared/api/client.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { useHostState } from '#renderer/shared/host/host-state.ts';
import { saveAndOffer } from '#renderer/shared/host/save-file.ts';
import { PushTokenButton } from '#renderer/shared/tokens/push-token-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { useDefinition } from './definition.ts';
import { exampleFile } from './example-file.ts';

const FILE_NAME = 'results.csv';

const ROW_SHAPES = {
  subjects: 'hotel, check, subject, passed',
  numbers: 'hotel, check, passed, total',
  items: 'hotel, check, subject, id, detail',
};

const OPTIONS = { dryRun: 'dry_run=true', allHotels: 'all_hotels=true' };

const commandFor = (address: string, pid: number) =>
  [
    `curl --fail-with-body -H "x-api-key: $TOKEN"`,
    `-H 'content-type: application/octet-stream' --data-binary @${FILE_NAME}`,
    `'${address}/v1${pathOf(importOwnResults, { params: { pid } })}'`,
  ].join(' \\\n  ');

function FileSection({ source }: { source: OwnSource }) {
  const { t } = useTranslation();
  const download = source.checks.length > 0 && (
    <Button
      variant="default"
      onClick={() => void saveAndOffer(FILE_NAME, new TextEncoder().encode(exampleFile(source.checks)))}
    >
      {t('ownPush.example')}
    </Button>
  );
  return (
    <Section title={t('ownPush.file')} description={t('ownPush.fileHint')} actions={download}>
      <Stack gap="xs">
        {Object.entries(ROW_SHAPES).map(([shape, columns]) => (
          <div key={shape}>
            <Code>{columns}</Code>
            <Text size="sm">{t(`ownPush.shapes.${shape}`)}</Text>
          </div>
        ))}
        <Text size="sm" c="dimmed">
          {t('ownPush.wholeTruth')} {source.mapping && t('ownPush.mapped')}
        </Text>
      </Stack>
    </Section>
  );
}

function CommandSection({ source }: { source: OwnSource }) {
  const { t } = useTranslation();
  const { server, serverAddress } = useHostState();
  const clipboard = useClipboard();
  const command = commandFor(server.status === 'ready' ? server.address : (serverAddress ?? ''), source.pid);
  const actions = (
    <Group gap="xs">
      <PushTokenButton source={source} />
      <Button variant="default" onClick={() => clipboard.copy(command)}>
        {clipboard.copied ? t('shownOnce.copied') : t('ownPush.copy')}
      </Button>
    </Group>
  );
  return (
    <Section title={t('ownPush.command')} description={t('ownPush.commandHint')} actions={actions}>
      <Stack gap="xs">
        <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {command}
        </Code>
        {clipboard.error && (
          <Text role="alert" size="sm" c="red">
            {t('shownOnce.copyByHand')}
          </Text>
        )}
        <Text size="sm">{t('ownPush.badRows')}</Text>
        {Object.entries(OPTIONS).map(([option, parameter]) => (
          <Text key={option} size="sm">
            <Code>?{parameter}</Code> {t(`ownPush.options.${option}`)}
          </Text>
        ))}
        {serverAddress === null && <Text size="sm">{t('ownPush.localServer')}</Text>}
      </Stack>
    </Section>
  );
}

export function PushPage({ source: id }: { source: OwnSourceId }) {
  const { t } = useTranslation();
  return (
    <SourcePage description={t('ownPush.description')}>
      <Loaded query={useDefinition(id)}>
        {({ source }) => (
          <Stack maw={860}>
            <FileSection source={source} />
            <CommandSection source={source} />
          </Stack>
        )}
      </Loaded>
    </SourcePage>
  );
}
