import { Badge, Button } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { countAttention } from '#contract/calls/attention.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { REFRESH_MS } from '#renderer/shared/findings/use-urgent.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { withTag } from '#renderer/shared/hotels/chosen-tag.ts';

function CountedLink({ tag }: { tag?: string }) {
  const { t } = useTranslation();
  const { data, isError } = useCall(countAttention, { query: { tag } }, { refetchInterval: REFRESH_MS });
  return (
    <Button
      component={Link}
      to={withTag('/attention', tag)}
      variant="default"
      title={isError ? t('attention.countFailed') : undefined}
      leftSection={<IconBell size={16} aria-hidden />}
      rightSection={
        // It keeps its place while the count loads, so that nothing beside it moves.
        <Badge
          component="span"
          color={isError || data?.count ? 'yellow' : 'gray'}
          px={6}
          className="figures"
          style={{ minWidth: 30 }}
        >
          {isError ? '?' : formatCount(data?.count)}
        </Badge>
      }
    >
      {t('attention.title')}
    </Button>
  );
}

export const AttentionLink = ({ tag }: { tag?: string }) =>
  useFeature('attention') ? <CountedLink tag={tag} /> : null;
