import { Anchor, Group, Paper, Spoiler, Text } from '@mantine/core';
import { IconExternalLink, IconInfoCircle } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { listNotices } from '#contract/calls/notices.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Stale } from '#renderer/shared/components/states.tsx';

const TWO_LINES = 40;

/** What the admins have written for each source. */
export function Notices() {
  const { t } = useTranslation();
  const { data, error, refetch } = useCall(listNotices, {}, { enabled: useFeature('notices') });
  if (!data) return error && <Stale onRetry={refetch}>{t('dashboard.notices.failed')}</Stale>;
  if (data.notices.length === 0) return null;

  return (
    <Group component="section" aria-label={t('dashboard.notices.label')} gap="xs" align="stretch">
      {data.notices.map(({ source, text, url }) => (
        <Paper
          key={source}
          role="note"
          withBorder
          px="sm"
          py={7}
          flex="1 1 15rem"
          bg="var(--app-surface)"
          miw={0}
        >
          <Group gap={8} wrap="nowrap" align="flex-start">
            <IconInfoCircle size={18} color="var(--app-accent)" style={{ flex: 'none' }} aria-hidden />
            <Spoiler
              maxHeight={TWO_LINES}
              showLabel={t('dashboard.notices.more')}
              hideLabel={t('dashboard.notices.less')}
              fz="sm"
              attributes={{ content: { 'aria-label': t(`sources.${source}`) } }}
              styles={{ control: { fontSize: 'inherit' } }}
              lh="20px"
              flex={1}
              miw={0}
            >
              <Text span inherit fw={600} me={6}>
                {t(`sources.${source}`)}
              </Text>
              <span style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>{text}</span>
            </Spoiler>
            {url && (
              <Anchor href={url} target="_blank" rel="noreferrer" display="flex" p={1}>
                <IconExternalLink
                  size={17}
                  title={t('dashboard.notices.open', { source: t(`sources.${source}`) })}
                />
              </Anchor>
            )}
          </Group>
        </Paper>
      ))}
    </Group>
  );
}
