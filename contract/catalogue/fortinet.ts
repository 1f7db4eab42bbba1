import type { Source } from './types.ts';

export const fortinet: Source = {
  slug: 'fortinet',
  scoringWeight: 15,
  categories: [
    {
      id: 'logs-level',
      awareness: 10,
      compliance: 40,
      experience: 50,
      criteria: [
        { id: 'alert', weight: -0.5, kind: 'rate' },
        { id: 'critical', weight: -0.5, kind: 'rate' },
        { id: 'error', weight: -0.3, kind: 'rate' },
        { id: 'warning', weight: -0.1, kind: 'rate' },
      ],
    },
  ],
};
