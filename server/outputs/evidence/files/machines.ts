import { machinesInPeriod, type PastMachine } from '#server/engine/history/machines.ts';
import { csvByHotel } from './names.ts';
import type { Columns, PackFile, PackScope } from './pack-file.ts';

const orUnknown = (isInOrder: boolean | null) => isInOrder ?? 'unknown';

const COLUMNS: Columns<PastMachine> = {
  source: (row) => row.source,
  id: (row) => row.machine,
  name: (row) => row.name,
  type: (row) => row.type,
  operating_system: (row) => row.system,
  agent_version: (row) => row.agentVersion,
  status: (row) => (row.leftAt ? 'left' : 'present'),
  left_at: (row) => row.leftAt,
  disk_encrypted: (row) => orUnknown(row.isEncrypted),
  agent_up_to_date: (row) => orUnknown(row.isUpToDate),
  applications_scanned: (row) => orUnknown(row.isScanned),
  doubt: (row) => row.doubt,
};

/** Every machine that a hotel had at some time in the period. */
export const machinesFile = (scope: PackScope): PackFile =>
  csvByHotel(scope, 'machines.csv', COLUMNS, (hotelId) => machinesInPeriod(scope, hotelId, scope));
