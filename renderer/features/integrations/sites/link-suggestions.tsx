import { Alert, Badge, Button, Card, Checkbox, Group, Text } from '@mantine/core';
import { IconLink } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type LinkSuggestion, listLinkSuggestions, updateSites } from '#contract/calls/sites.ts';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { Stale } from '#renderer/shared/components/states.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';

function ReviewForm({ suggestions, onClose }: { suggestions: LinkSuggestion[]; onClose: () => void }) {
  const { t } = useTranslation();
  const [declined, setDeclined] = useState<number[]>([]);
  const sites = suggestions
    .filter(({ pid }) => !declined.includes(pid))
    // A suggestion neither takes a site that someone has linked since, nor takes off their guest mark.
    .map(({ pid, link_to, is_guest }) => ({
      pid,
      link_to,
      is_guest: is_guest || undefined,
      expected: { link_to: null },
    }));
  const accept = useAction(() => send(updateSites, { body: { sites } }), {
    success: t('suggestions.accepted', { count: sites.length }),
    failure: false,
    onSuccess: onClose,
  });

  const columns: Column<LinkSuggestion>[] = [
    {
      key: 'name',
      title: t('integrations.columns.site'),
      exported: ({ name }) => name,
      render: ({ pid, name }) => (
        <Checkbox
          label={name}
          styles={{ label: { whiteSpace: 'normal', overflowWrap: 'anywhere' } }}
          checked={!declined.includes(pid)}
          onChange={({ currentTarget }) =>
            setDeclined(
              currentTarget.checked ? declined.filter((other) => other !== pid) : [...declined, pid],
            )
          }
        />
      ),
    },
    {
      key: 'link_to',
      title: t('sites.linkTo'),
      exported: ({ link_to }) => link_to,
      render: ({ link_to, is_guest }) => (
        <Group gap="xs" py={4} style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
          {link_to}
          {is_guest && <Badge color="gray">{t('sites.guest')}</Badge>}
        </Group>
      ),
    },
  ];

  return (
    <FormModal
      title={t('suggestions.title')}
      size="lg"
      action={accept}
      canSubmit={sites.length > 0}
      submitLabel={t('suggestions.accept', { count: sites.length })}
      onSubmit={accept.mutate}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        {t('suggestions.explanation')}
      </Text>
      <Card padding={0}>
        <DataTable
          label={t('suggestions.title')}
          columns={columns}
          rows={suggestions}
          rowKey={({ pid }) => pid}
          sorting={false}
          maxHeight="50dvh"
        />
      </Card>
    </FormModal>
  );
}

/** Offers to link, in one step, the sites whose names point to a hotel. */
export function LinkSuggestions({ source }: { source: BuiltInSource }) {
  const { t } = useTranslation();
  const enabled = useFeature('link-suggestions');
  const { data, error, refetch } = useCall(listLinkSuggestions, { query: { type: source } }, { enabled });
  // A copy, so that a sync cannot add to the list what nobody has looked at.
  const [inReview, setInReview] = useState<LinkSuggestion[]>();
  const suggestions = data?.suggestions ?? [];

  return (
    <>
      {error && <Stale onRetry={refetch}>{t('suggestions.failed', { cause: wordError(error) })}</Stale>}
      {suggestions.length > 0 && (
        <Alert
          role="note"
          py={8}
          flex="none"
          icon={<IconLink size={18} aria-hidden />}
          styles={{ wrapper: { alignItems: 'center' } }}
        >
          <Group justify="space-between" gap="xs">
            {t('suggestions.found', { count: suggestions.length })}
            <Button size="xs" onClick={() => setInReview(suggestions)}>
              {t('suggestions.review')}
            </Button>
          </Group>
        </Alert>
      )}
      {inReview && <ReviewForm suggestions={inReview} onClose={() => setInReview(undefined)} />}
    </>
  );
}
