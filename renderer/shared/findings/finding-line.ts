import { t } from 'i18next';
import type { Spell } from '#contract/calls/findings.ts';
import { wordFinding, type NamedFinding } from '#contract/finding-words.ts';
import { detailOf } from '../finding-detail.ts';
import { findingsAddress, machineAddress } from './addresses.ts';

/** One line that names the threat and the machine. */
export const findingLine = (finding: NamedFinding) =>
  wordFinding(t, { ...finding, detail: detailOf(finding) });

/** Where a finding is looked into: its machine's page, or else its hotel's findings of the same kind. */
export const addressOfSpell = ({ machine, hotel, source, criterion }: Spell) =>
  machine ? machineAddress(machine) : findingsAddress({ hotel: hotel.pid, source, criterion });
