import { SegmentedControl, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Logo } from '../../components/logo.tsx';
import { usePageTitle } from '../../components/page.tsx';
import { currentLanguage, setLanguage } from '../../language.ts';
import { LANGUAGE_OPTIONS } from '../language-names.ts';
import classes from './entry.module.css';
import { Skyline } from './skyline.tsx';

interface Props {
  title: string;
  description?: string;
  width?: number;
  children: ReactNode;
}

/** The frame of the screens that come before the shell. */
export function EntryLayout({ title, description, width = 400, children }: Props) {
  const { t } = useTranslation();
  usePageTitle(title);

  return (
    <div className={classes.layout}>
      <header className={classes.brand}>
        <div className={classes.name}>
          <Logo size={36} />
          {t('common.product')}
        </div>
        <div className={classes.pitch}>
          <p className={classes.promise}>{t('host.promise')}</p>
          <p className={classes.detail}>{t('host.promiseDetail')}</p>
        </div>
        <Skyline />
      </header>
      <main className={classes.main}>
        <SegmentedControl
          aria-label={t('host.language')}
          size="xs"
          ml="auto"
          flex="none"
          data={LANGUAGE_OPTIONS}
          value={currentLanguage()}
          onChange={(chosen) => void setLanguage(chosen)}
        />
        <Stack className={classes.content} maw={width} gap="lg">
          <div>
            <Title order={1} fz={26} lts="-0.02em">
              {title}
            </Title>
            {description && (
              <Text c="dimmed" mt={6}>
                {description}
              </Text>
            )}
          </div>
          {children}
        </Stack>
      </main>
    </div>
  );
}
