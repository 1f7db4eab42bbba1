import { Loader, Text, ThemeIcon, UnstyledButton } from '@mantine/core';
import { type Icon, IconChevronRight } from '@tabler/icons-react';
import { useId } from 'react';
import classes from './choice-card.module.css';

interface Props {
  icon: Icon;
  title: string;
  detail: string;
  /** For a long list of choices. */
  compact?: boolean;
  loading?: boolean;
  onChoose: () => void;
}

/** One of several ways to go on, with a line on what it means. */
export function ChoiceCard({ icon: Glyph, title, detail, compact, loading, onChoose }: Props) {
  const detailId = useId();
  return (
    <div className={classes.card} data-compact={compact}>
      <ThemeIcon variant="light" size={compact ? 32 : 46} radius={compact ? 'md' : 'lg'}>
        <Glyph size={compact ? 18 : 24} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <div className={classes.words}>
        <UnstyledButton
          className={classes.choose}
          aria-describedby={detailId}
          aria-busy={loading}
          onClick={onChoose}
        >
          {title}
        </UnstyledButton>
        <Text id={detailId} size={compact ? 'xs' : 'sm'} c="dimmed">
          {detail}
        </Text>
      </div>
      {loading ? (
        <Loader size={18} aria-hidden />
      ) : (
        <IconChevronRight className={classes.chevron} size={18} aria-hidden />
      )}
    </div>
  );
}
