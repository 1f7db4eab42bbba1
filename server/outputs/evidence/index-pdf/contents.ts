import type { Evidence } from '#contract/calls/evidence.ts';
import type { Language } from '#contract/fields.ts';
import type { PackedFile } from '../files/pack-file.ts';

export interface IndexRequest {
  language: Language;
  /** A name, an address or both. */
  takenBy: string;
  takenAt: Date;
  /** What narrowed the hotels. */
  tags: string[];
  hotels: 'group' | 'rights' | 'chosen';
  /** Every file of the pack but the index and `SHA256SUMS`. */
  files: PackedFile[];
}

export interface Index extends IndexRequest {
  evidence: Evidence;
  timeZone: string;
}
