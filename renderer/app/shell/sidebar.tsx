import { Tooltip, UnstyledButton } from '@mantine/core';
import { IconLogout } from '@tabler/icons-react';
import { type ComponentProps, memo, Suspense, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, matchPath, useLocation } from 'react-router-dom';
import { useMe } from '#renderer/shared/api/me.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { signOut } from '#renderer/shared/api/sign-out.ts';
import { Logo } from '#renderer/shared/components/logo.tsx';
import { initialsOf } from '#renderer/shared/format.ts';
import { useChosenTag, withTag } from '#renderer/shared/hotels/chosen-tag.ts';
import { Jump } from './jump.tsx';
import { GLYPH, type NavigationEntry, navigationEntries } from './navigation.ts';
import classes from './shell.module.css';

type Place = Pick<NavigationEntry, 'to' | 'covers'>;

/** The chosen tag follows from one of these screens to another. */
const TAGGED = ['/dashboard', '/leaderboard', '/hotels', '/findings', '/work', '/evidence'];

function MarkedLink({ to, covers = [], ...link }: Place & ComponentProps<'a'>) {
  const { pathname } = useLocation();
  const isCurrent = [to, ...covers].some((path) => matchPath({ path, end: false }, pathname));
  const { tag } = useChosenTag();
  const keptTag = pathname !== to && [pathname, to].every((path) => TAGGED.includes(path)) ? tag : undefined;
  return <Link to={withTag(to, keptTag)} aria-current={isCurrent ? 'page' : undefined} {...link} />;
}

const Entry = ({ label, ...link }: Place & ComponentProps<'a'> & { label: string }) => (
  <Tooltip label={label} position="right">
    <MarkedLink className={classes.entry} aria-label={label} {...link} />
  </Tooltip>
);

function ScreenEntry({ icon: Glyph, shortLabel, Count, ...entry }: NavigationEntry) {
  const countId = useId();
  return (
    <Entry aria-describedby={Count && countId} {...entry}>
      <Glyph {...GLYPH} />
      {shortLabel ?? entry.label}
      {Count && (
        <span id={countId} className={classes.countSlot}>
          <Suspense>
            <Count />
          </Suspense>
        </span>
      )}
    </Entry>
  );
}

/** Only its links follow the address: their tooltips are costly to render again. */
export const Sidebar = memo(function Sidebar() {
  const { t } = useTranslation();
  const me = useMe();
  const can = useCan();
  const { features } = useMeta();
  return (
    <nav className={classes.sidebar} aria-label={t('navigation.label')}>
      <div className={classes.logo}>
        <Logo size={30} />
      </div>
      {navigationEntries(t, can, features).map((entry) => (
        <ScreenEntry key={entry.to} {...entry} />
      ))}
      <div className={classes.spacer} />
      <Jump />
      <Entry to="/account" label={t('navigation.account', { initials: initialsOf(me) })}>
        <span className={classes.initials} aria-hidden>
          {initialsOf(me)}
        </span>
      </Entry>
      <Tooltip label={t('navigation.signOut')} position="right">
        <UnstyledButton
          className={classes.entry}
          aria-label={t('navigation.signOut')}
          onClick={() => void signOut()}
        >
          <IconLogout {...GLYPH} />
          {t('navigation.short.signOut')}
        </UnstyledButton>
      </Tooltip>
    </nav>
  );
});
