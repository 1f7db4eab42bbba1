import { sql } from 'kysely';
import type { AttestationFile } from '#contract/calls/attestations.ts';

export const FILE_COLUMNS = ['id as pid', 'name', 'media_type', 'size', 'sha256'] as const;

/** In a query over `attestations`: its files, in the order of their upload. */
export const filesOfAttestation = sql<AttestationFile[]>`(
  select coalesce(jsonb_agg(jsonb_build_object(
    'pid', file.id, 'name', file.name, 'media_type', media_type, 'size', size, 'sha256', sha256
  ) order by file.id), '[]')
  from attestation_files file where file.attestation_id = attestations.id
)`;
