import { Button, Stack } from '@mantine/core';
import { IconChevronDown, IconChevronUp } from '@tabler/icons-react';
import { useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { ActiveFilters } from './active-filters.tsx';
import { CommonFilters } from './common-filters.tsx';
import classes from './findings.module.css';
import { FurtherFilters } from './further-filters.tsx';
import { SortSelect } from './sort-select.tsx';
import type { ViewChange, ViewProps } from './view.ts';

/** The common filters, with the others one click away. A phone has them all behind that click. */
export function FilterBar({ searchBox, ...props }: ViewProps & { searchBox: ReactNode }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const isPhone = useIsPhone();
  const toggle = useRef<HTMLButtonElement>(null);
  const Chevron = isOpen ? IconChevronUp : IconChevronDown;

  function remove(removal: ViewChange) {
    // The filter's button is about to go, and the keyboard's place with it.
    toggle.current?.focus();
    props.change(removal);
  }

  return (
    <Stack gap="xs">
      <div className={classes.bar}>
        {searchBox}
        {!isPhone && <CommonFilters {...props} />}
        <Button
          ref={toggle}
          variant="default"
          px="sm"
          aria-expanded={isOpen}
          rightSection={<Chevron size={14} aria-hidden />}
          onClick={() => setOpen(!isOpen)}
        >
          {isPhone ? t('findings.filters.all') : t('findings.filters.more')}
        </Button>
      </div>
      {isOpen && (
        <div className={classes.panel}>
          {isPhone && <CommonFilters {...props} />}
          <FurtherFilters {...props} />
          {isPhone && !props.view.by && <SortSelect {...props} />}
        </div>
      )}
      <ActiveFilters view={props.view} change={remove} />
    </Stack>
  );
}
