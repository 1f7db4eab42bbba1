import { Group, Text } from '@mantine/core';
import { HotelAvatar } from './hotel-avatar.tsx';

interface Props {
  name: string;
  thumbnail?: string | null;
  /** In pixels: a longer name is cut short, and shown whole on hover. */
  maxWidth?: number;
}

export const HotelName = ({ name, thumbnail, maxWidth = 300 }: Props) => (
  <Group gap="xs" wrap="nowrap" maw={maxWidth} miw={0}>
    <HotelAvatar thumbnail={thumbnail} size={26} />
    <Text span inherit fw={500} truncate title={name}>
      {name}
    </Text>
  </Group>
);
