import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '#renderer/shared/components/page.tsx';
import { usePlace } from './place.ts';

export interface SourcePageProps {
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A page of the area, headed by its source and category. */
export function SourcePage(props: SourcePageProps) {
  const { t } = useTranslation();
  const { source, category } = usePlace();
  return <Page title={`${t(`sources.${source}`)} · ${t(`integrations.pages.${category}`)}`} {...props} />;
}
