import { defineEvent } from '#server/platform/events/event.ts';

export interface AttestationDecided {
  attestationId: number;
}
export const attestationDecided = defineEvent<AttestationDecided>('attestation-decided');
