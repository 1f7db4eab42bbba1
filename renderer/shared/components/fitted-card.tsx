import { Card, Flex } from '@mantine/core';
import type { ReactNode } from 'react';

/** A card that takes at most what is left of its page's height. A child that can scroll gives way to fit. */
export const FittedCard = ({ children }: { children: ReactNode }) => (
  <Flex direction="column" flex="1 1 0px" mih="17rem">
    <Card padding={0}>{children}</Card>
  </Flex>
);
