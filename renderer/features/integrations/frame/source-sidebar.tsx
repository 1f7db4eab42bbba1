import { UnstyledButton } from '@mantine/core';
import { IconChevronDown, IconChevronUp, IconHistory, IconPlus } from '@tabler/icons-react';
import { createElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, NavLink } from 'react-router-dom';
import { createOwnSource } from '#contract/calls/own-sources.ts';
import { type SourceId, sourcesIn } from '#contract/catalogue/index.ts';
import { WEIGHT_HISTORY_PATH } from '#contract/weight-words.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { upperCase } from '#renderer/shared/format.ts';
import { OWN_SOURCES, useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import { iconOf } from '#renderer/shared/sources/source-icons.ts';
import classes from './frame.module.css';
import { ADD_SOURCE_PATH, addressOf, type Place } from './place.ts';
import { pageNamesOf } from './source-pages.ts';

/** Any more would push the page out of a small window. */
const MOST_UNFOLDED = 8;

function PageList({ place }: { place: Place }) {
  const { t } = useTranslation();
  const can = useCan();
  return (
    <ul className={classes.pages}>
      {pageNamesOf(place.source, can).map((page) => (
        <li key={page}>
          <Link
            to={addressOf(place.source, page)}
            className={classes.page}
            aria-current={page === place.page ? 'page' : undefined}
          >
            {upperCase(t(`integrations.pages.${page}`))}
          </Link>
        </li>
      ))}
    </ul>
  );
}

function SourceEntry({ source, place }: { source: SourceId; place?: Place }) {
  const { t } = useTranslation();
  const can = useCan();
  const name = t(`sources.${source}`);
  const isCurrent = source === place?.source;
  return (
    <li>
      <Link
        to={addressOf(source, pageNamesOf(source, can)[0])}
        className={classes.source}
        aria-current={isCurrent || undefined}
      >
        {createElement(iconOf(source), { size: 18, stroke: 1.6, 'aria-hidden': true })}
        <span className={classes.name} title={name}>
          {name}
        </span>
      </Link>
      {isCurrent && <PageList place={place} />}
    </li>
  );
}

export function SourceSidebar({ place }: { place?: Place }) {
  const { t } = useTranslation();
  const can = useCan();
  const hasHistory = useFeature('weight-history');
  const mayAdd = useFeature(OWN_SOURCES) && can(createOwnSource);
  const [showsAll, setShowsAll] = useState(false);
  const sources = sourcesIn(useCatalogue());
  const unfolded = sources.filter((source, index) => index < MOST_UNFOLDED || source === place?.source);
  const folded = sources.length - unfolded.length;
  const Chevron = showsAll ? IconChevronUp : IconChevronDown;

  return (
    <nav className={classes.sidebar} aria-label={t('integrations.title')}>
      <div className={classes.heading} aria-hidden>
        {t('integrations.title')}
      </div>
      <ul>
        {(showsAll ? sources : unfolded).map((source) => (
          <SourceEntry key={source} source={source} place={place} />
        ))}
        {folded > 0 && (
          <li>
            <UnstyledButton
              className={classes.source}
              aria-expanded={showsAll}
              onClick={() => setShowsAll(!showsAll)}
            >
              <Chevron size={18} stroke={1.6} aria-hidden />
              {showsAll ? t('integrations.fewerSources') : t('integrations.moreSources', { count: folded })}
            </UnstyledButton>
          </li>
        )}
        {mayAdd && (
          <li>
            <NavLink to={ADD_SOURCE_PATH} className={classes.source}>
              <IconPlus size={18} stroke={1.6} aria-hidden />
              {t('integrations.addSource')}
            </NavLink>
          </li>
        )}
        {hasHistory && (
          <li>
            <NavLink to={WEIGHT_HISTORY_PATH} className={classes.source}>
              <IconHistory size={18} stroke={1.6} aria-hidden />
              {t('weightHistory.title')}
            </NavLink>
          </li>
        )}
      </ul>
    </nav>
  );
}
