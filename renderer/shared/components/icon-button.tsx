import { ActionIcon, type ActionIconProps, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';

interface Props extends ActionIconProps {
  /** Its accessible name and its tooltip. */
  label: string;
  icon: Icon;
  type?: 'button' | 'submit';
  onClick?: () => void;
}

export function IconButton({ label, icon: Glyph, ...button }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} {...button}>
        <Glyph size={17} stroke={1.75} aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
