import { machinesInPeriod, type PastMachine } from '#server/engine/history/machines.ts';
import { hotelsInPeriod, type PastHotel } from '#server/engine/history/names.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

type Row = PastMachine & { hotel: PastHotel };

const orUnknown = (isInOrder: boolean | null) => isInOrder ?? 'unknown';

const COLUMNS: Columns<Row> = {
  hotel_pid: ({ hotel }) => hotel.id,
  hotel_code: ({ hotel }) => hotel.code,
  hotel_name: ({ hotel }) => hotel.name,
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

async function* batches(scope: PackScope): AsyncGenerator<Row[]> {
  for (const hotel of await hotelsInPeriod(scope.db, scope.calendar, { first: scope.from, last: scope.to })) {
    const machines = await machinesInPeriod(scope, hotel.id, scope);
    yield machines.map((machine) => ({ ...machine, hotel }));
  }
}

/** Every machine that a hotel had at some time in the period. */
export const machinesFile = (scope: PackScope): PackFile => csvFile('machines.csv', COLUMNS, batches(scope));
