import { z } from 'zod';
import { defineCall } from '../call.ts';
import { BUILT_IN_SOURCES } from '../catalogue/index.ts';
import { instant, listQuery, requiredText } from '../fields.ts';
import { spell } from './findings.ts';

const listedMachine = z.object({
  /** The `machine` of its findings. */
  id: z.string(),
  name: z.string(),
  source: z.enum(BUILT_IN_SOURCES),
  hotel: z.object({ pid: z.number(), name: z.string() }),
});
export type ListedMachine = z.output<typeof listedMachine>;

export const listMachines = defineCall({
  method: 'GET',
  path: '/machines',
  summary: "The machines at the caller's hotels, searched by name",
  permission: 'scores.read',
  scope: 'hotels',
  query: listQuery('name', 'hotel'),
  answer: z.object({ machines: z.array(listedMachine), total: z.number() }),
});

/** As its source last reported it. */
const machineState = z.object({
  /** In the vendor's words, as is `system`. Either may be empty. */
  type: z.string(),
  system: z.string(),
  is_encrypted: z.boolean(),
  /** Whether its agent's version is current. */
  is_up_to_date: z.boolean(),
  has_pending_actions: z.boolean(),
  /** False when its applications are not scanned, so that it is not known to be free of risky ones. */
  is_scanned: z.boolean(),
  last_seen_at: instant.nullable(),
  last_scan_at: instant.nullable(),
  /** When all this arrived from the source. */
  arrived_at: instant,
  is_stale: z.boolean(),
});
export type MachineState = z.output<typeof machineState>;

const machine = listedMachine.extend({
  /** Null once its source no longer reports it at a hotel. Its name and hotel are then its last finding's. */
  state: machineState.nullable(),
  /** Always https. Null if no such address is saved. */
  console_url: z.string().nullable(),
  /** Its open findings, the most severe first, with other sources' at its hotel that name it. */
  findings: z.array(spell),
});
export type Machine = z.output<typeof machine>;

export const getMachine = defineCall({
  method: 'GET',
  path: '/machines/:id',
  summary: "A machine's state and open findings, and a link to it in its vendor's console",
  permission: 'scores.read',
  scope: 'hotels',
  params: z.object({ id: requiredText(200) }),
  answer: z.object({ machine }),
});
