import { Anchor, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Finding } from '#contract/calls/findings.ts';
import { listCriterionFindings } from '#contract/calls/fixes.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { keysFor } from '#contract/kind-words.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { detailOf, timesOf } from '#renderer/shared/finding-detail.ts';
import { formatDate } from '#renderer/shared/format.ts';
import classes from './explanation.module.css';

const FIRST_SHOWN = 8;
const MORE_SHOWN = 50;

function FindingItem({ finding }: { finding: Finding }) {
  const { t } = useTranslation();
  const { subject, since, fades_on } = finding;
  const count = timesOf(finding);
  const notes = [
    detailOf(finding),
    count !== null && t('explanation.times', { count }),
    since && (fades_on ? formatDate(since) : t('explanation.since', { day: formatDate(since) })),
    fades_on && t('explanation.fades', { day: formatDate(fades_on) }),
  ];
  return (
    <li>
      <b>{subject}</b> {notes.filter(Boolean).join(' · ')}
    </li>
  );
}

/** The findings behind one criterion today. */
export function Findings({ pid, ...query }: { pid: number; source: SourceId; criterion: string }) {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(FIRST_SHOWN);
  return (
    <Loaded query={useCall(listCriterionFindings, { params: { pid }, query })}>
      {({ findings }) =>
        findings.length === 0 ? (
          <Text className={classes.nothing}>{t(keysFor(query.source, 'explanation.noFindings'))}</Text>
        ) : (
          <ul className={classes.findings}>
            {findings.slice(0, limit).map((finding) => (
              <FindingItem key={finding.id} finding={finding} />
            ))}
            {findings.length > limit && (
              <li>
                <Anchor component="button" inherit onClick={() => setLimit(limit + MORE_SHOWN)}>
                  {t('explanation.more', { left: findings.length - limit })}
                </Anchor>
              </li>
            )}
          </ul>
        )
      }
    </Loaded>
  );
}
