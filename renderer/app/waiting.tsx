import { Center } from '@mantine/core';
import { Loading } from '#renderer/shared/components/states.tsx';

export const Waiting = () => (
  <Center flex={1} mih="90dvh">
    <Loading />
  </Center>
);
