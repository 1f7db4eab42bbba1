import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '#renderer/shared/components/page.tsx';
import { usePlace } from './place.ts';

interface Props {
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A page of the area, headed by its source and name. */
export function SourcePage(props: Props) {
  const { t } = useTranslation();
  const { source, page } = usePlace();
  return <Page title={`${t(`sources.${source}`)} · ${t(`integrations.pages.${page}`)}`} {...props} />;
}
