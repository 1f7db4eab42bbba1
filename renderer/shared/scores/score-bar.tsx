import { Box, type BoxProps } from '@mantine/core';

/** A score as a length. It is decoration: put the number beside it. */
export const ScoreBar = ({ value, ...box }: BoxProps & { value: number | null }) => (
  <Box h={5} bg="var(--app-track)" bdrs="xl" aria-hidden {...box}>
    <Box h="100%" w={`${value ?? 0}%`} maw="100%" bg="var(--app-accent)" bdrs="xl" />
  </Box>
);
