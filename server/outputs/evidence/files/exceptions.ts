import { findingIdOf } from '#server/engine/findings/spells.ts';
import { readDisputesAsAt, type PastDispute } from '#server/features/disputes/as-at.ts';
import { csvByHotel, personColumns } from './names.ts';
import type { Columns, PackFile, PackScope } from './pack-file.ts';

const isSelfApproved = ({ status, decision, asked_by }: PastDispute) =>
  decision && status !== 'rejected' ? decision.userId === asked_by : null;

const columnsOf = (scope: PackScope): Columns<PastDispute> => ({
  pid: (row) => row.id,
  kind: (row) => row.kind,
  status: (row) => row.status,
  finding_id: (row) => findingIdOf(row.source, row.finding_key),
  source: (row) => row.source,
  criterion: (row) => row.criterion,
  subject: (row) => row.subject,
  detail: (row) => row.detail,
  reason: (row) => row.reason,
  expires_on: (row) => row.expires_on,
  ...personColumns<PastDispute>(scope, 'asked_by', (row) => row.asked_by),
  asked_at: (row) => row.asked_at,
  ...personColumns<PastDispute>(scope, 'decided_by', (row) => row.decision?.userId),
  decided_at: (row) => row.decision?.at,
  decision_note: (row) => row.decision?.note,
  self_approved: isSelfApproved,
  ...personColumns<PastDispute>(scope, 'revoked_by', (row) => row.revocation?.userId),
  revoked_at: (row) => row.revocation?.at,
  revocation_note: (row) => row.revocation?.note,
  ended_on: (row) => row.endedOn,
});

/** False positives and accepted risks. */
export const exceptionsFile = (scope: PackScope): PackFile =>
  csvByHotel(scope, 'exceptions.csv', columnsOf(scope), (hotelId) => readDisputesAsAt(scope, hotelId, scope));
