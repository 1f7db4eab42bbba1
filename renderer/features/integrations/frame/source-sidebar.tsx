import { IconHistory } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link, NavLink } from 'react-router-dom';
import { BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { WEIGHT_HISTORY_PATH } from '#contract/weight-words.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { upperCase } from '#renderer/shared/format.ts';
import { SOURCE_ICONS } from '#renderer/shared/sources/source-icons.ts';
import classes from './frame.module.css';
import { addressOf, type Place } from './place.ts';
import { pageNamesOf } from './source-pages.ts';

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

export function SourceSidebar({ place }: { place?: Place }) {
  const { t } = useTranslation();
  const can = useCan();
  const hasHistory = useFeature('weight-history');
  return (
    <nav className={classes.sidebar} aria-label={t('integrations.title')}>
      <div className={classes.heading} aria-hidden>
        {t('integrations.title')}
      </div>
      <ul>
        {BUILT_IN_SOURCES.map((source) => {
          const Glyph = SOURCE_ICONS[source];
          const isCurrent = source === place?.source;
          return (
            <li key={source}>
              <Link
                to={addressOf(source, pageNamesOf(source, can)[0])}
                className={classes.source}
                aria-current={isCurrent || undefined}
              >
                <Glyph size={18} stroke={1.6} aria-hidden />
                {t(`sources.${source}`)}
              </Link>
              {isCurrent && <PageList place={place} />}
            </li>
          );
        })}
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
