import { Stack } from '@mantine/core';
import { useState } from 'react';
import type { Duty } from '#contract/calls/attestations.ts';
import { FocusKeeper } from '../components/focus-keeper.tsx';
import { Loaded } from '../components/states.tsx';
import { DutyButtons } from './duty-buttons.tsx';
import { DutyStanding } from './duty-standing.tsx';
import { SubmitDialog } from './submit-dialog.tsx';
import { type DutySubject, useDuty } from './use-duty.ts';

/** Where a hotel stands with one group or quest, and its "I did it". It is empty if that takes no attestation. */
export function DutyPanel(subject: DutySubject) {
  const [attested, attest] = useState<Duty>();
  return (
    <FocusKeeper>
      <Loaded query={useDuty(subject)}>
        {({ duties: [duty] }) =>
          duty && (
            <Stack gap="xs" align="flex-start" data-row>
              <DutyStanding duty={duty} />
              <DutyButtons duty={duty} onAttest={attest} />
            </Stack>
          )
        }
      </Loaded>
      {attested && <SubmitDialog duty={attested} onClose={() => attest(undefined)} />}
    </FocusKeeper>
  );
}
