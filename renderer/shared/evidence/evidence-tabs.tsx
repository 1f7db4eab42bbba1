import { useTranslation } from 'react-i18next';
import { NavLink, useSearchParams } from 'react-router-dom';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import classes from './evidence-tabs.module.css';

/** Leads between the two screens that share the sidebar's Evidence entry, with the chosen period. It is absent unless both are offered. */
export function EvidenceTabs() {
  const { t } = useTranslation();
  const can = useCan();
  const [hasEvidence, hasLog] = [useFeature('evidence'), useFeature('audit')];
  const [address] = useSearchParams();
  if (!(hasEvidence && hasLog && can('evidence.read') && can('audit.read'))) return null;

  const [from, to] = [address.get('from'), address.get('to')];
  const search = from && to ? new URLSearchParams({ from, to }).toString() : '';
  return (
    <nav className={classes.tabs} aria-label={t('navigation.evidence')}>
      <NavLink to={{ pathname: '/evidence', search }}>{t('evidenceIndex.overview')}</NavLink>
      <NavLink to={{ pathname: '/audit', search }}>{t('audit.title')}</NavLink>
    </nav>
  );
}
