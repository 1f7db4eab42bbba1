import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router-dom';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import classes from './evidence-tabs.module.css';

/** Leads between the two screens that share the sidebar's Evidence entry. It is absent unless both are offered. */
export function EvidenceTabs() {
  const { t } = useTranslation();
  const can = useCan();
  const [hasEvidence, hasLog] = [useFeature('evidence'), useFeature('audit')];
  if (!(hasEvidence && hasLog && can('evidence.read') && can('audit.read'))) return null;

  return (
    <nav className={classes.tabs} aria-label={t('navigation.evidence')}>
      <NavLink to="/evidence">{t('evidenceIndex.overview')}</NavLink>
      <NavLink to="/audit">{t('audit.title')}</NavLink>
    </nav>
  );
}
