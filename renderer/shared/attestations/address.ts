import type { AttestationStatus, DutyQuery } from '#contract/calls/attestations.ts';

/** Work's lists of attestations: what hotels have to attest, what waits for the user, and every submission. */
export const ATTESTATION_VIEWS = ['attestations', 'approvals', 'attestation-history'] as const;
export type AttestationView = (typeof ATTESTATION_VIEWS)[number];

interface Place {
  view?: AttestationView;
  hotel?: number;
  group?: number;
  tag?: string;
  state?: DutyQuery['state'];
  status?: AttestationStatus | 'not_applicable';
}

export function attestationsAddress({ view = 'attestations', ...filters }: Place = {}): string {
  const search = new URLSearchParams({ view });
  for (const [name, value] of Object.entries(filters)) {
    if (value) search.set(name, String(value));
  }
  return `/work?${search.toString()}`;
}
