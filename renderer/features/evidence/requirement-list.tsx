import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconCalendarOff, IconSearch } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { EVIDENCE_STATUSES, type Evidence } from '#contract/calls/evidence.ts';
import { wordDays, wordNotCovered, wordTitle } from '#contract/evidence-words.ts';
import { Empty } from '#renderer/shared/components/states.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import { thisMonth } from '#renderer/shared/months.ts';
import { periodBefore } from '#renderer/shared/periods.ts';
import type { Address } from './address.ts';
import { answersTo } from './find-requirement.ts';
import { RequirementCard } from './requirement-card.tsx';
import { StatusBadge } from './status-badge.tsx';

function Summary({ evidence }: { evidence: Evidence }) {
  const { t } = useTranslation();
  const voice = { t, formatDay: formatDate };
  const { hotels, requirements, not_covered, is_unfinished } = evidence;
  return (
    <>
      <Group gap="xs">
        <Text fw={600} mr="xs">
          {wordDays(voice, evidence)} · {t('evidence.hotels', { count: hotels.length })}
        </Text>
        {EVIDENCE_STATUSES.map((status) => {
          const count = requirements.filter((requirement) => requirement.status === status).length;
          return count > 0 && <StatusBadge key={status} status={status} count={count} />;
        })}
      </Group>
      {is_unfinished && <Text size="sm">{t('evidence.unfinished')}</Text>}
      {not_covered.length > 0 && (
        <Alert
          role="note"
          color="yellow"
          title={t('evidence.notCovered.title')}
          icon={<IconCalendarOff size={18} aria-hidden />}
        >
          <Stack gap={6}>
            {not_covered.map((stretch) => (
              <div key={stretch.by + stretch.from}>{wordNotCovered(voice, stretch)}</div>
            ))}
          </Stack>
        </Alert>
      )}
    </>
  );
}

/** A new installation has nothing yet for last month, on which the page opens. */
function NoHotels({ address }: { address: Address }) {
  const { t } = useTranslation();
  const { days } = periodBefore(thisMonth(), 'months', 0);
  const action = (address.query.to ?? days.to) < days.from && (
    <Button variant="default" onClick={() => address.change(days)}>
      {t('evidencePage.seeThisMonth')}
    </Button>
  );
  return <Empty title={t('evidencePage.noHotels')} hint={t('evidencePage.noHotelsHint')} action={action} />;
}

export function RequirementList({ evidence, address }: { evidence: Evidence; address: Address }) {
  const { t } = useTranslation();
  const { search, chosen, query } = address;
  if (evidence.hotels.length === 0) return <NoHotels address={address} />;

  const found = evidence.requirements.filter((requirement) =>
    answersTo(search, requirement, wordTitle(t, requirement, evidence)),
  );
  const allHotels = chosen.length === 0 ? { tag: query.tag } : undefined;
  return (
    <Stack gap="sm">
      <Summary evidence={evidence} />
      {found.map((requirement) => (
        <RequirementCard
          key={`${requirement.id} ${requirement.source}`}
          requirement={requirement}
          evidence={evidence}
          allHotels={allHotels}
        />
      ))}
      {found.length === 0 && (
        <Empty
          icon={IconSearch}
          title={t('evidencePage.notFound', { search })}
          hint={t('evidencePage.notFoundHint')}
        />
      )}
    </Stack>
  );
}
