import { at, OVERSEERS } from '../call-rules.ts';

export default function evidencePackCalls() {
  return {
    'POST /evidence/pack': at(OVERSEERS, ({ hotel }) => ({
      body: { from: '2026-06-01', to: '2026-06-30', propertyPids: [hotel.pid] },
    })),
  };
}
