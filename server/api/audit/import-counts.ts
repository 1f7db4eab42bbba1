import type { ImportResult } from '#contract/calls/imports.ts';

/** What the audit log keeps of an import. Rejected rows are the file's content, so only their number. */
export const importCounts = ({ imported, rejected, rejected_count = rejected.length }: ImportResult) => ({
  imported,
  rejected: rejected_count,
});
