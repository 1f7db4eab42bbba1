import { Button, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { getExpectedSources, nameExpectedSources } from '#contract/calls/expected-sources.ts';
import { useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';
import { ExpectedSourcesDialog } from './expected-sources-dialog.tsx';

/** Opens the choice of expected sources. Nothing for someone who may not make it. */
export function ExpectedSourcesButton(props: ButtonProps) {
  const mayName = useCan()(nameExpectedSources);
  const { data } = useCall(getExpectedSources, undefined, { enabled: mayName });
  const [isOpen, { open, close }] = useDisclosure();
  if (!mayName) return null;
  return (
    <>
      <Button variant="default" disabled={!data} onClick={open} {...props} />
      {isOpen && data && <ExpectedSourcesDialog saved={data} onClose={close} />}
    </>
  );
}
