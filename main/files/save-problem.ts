import path from 'node:path';
import { DownloadFailure } from '#contract/download.ts';
import type { Problem } from '#contract/problem.ts';
import { describeProblem, reasonOf, systemCodeOf } from '../problems.ts';

export function describeSaveError(error: unknown, file: string): Problem {
  if (error instanceof DownloadFailure) return error.problem;
  const folder = path.dirname(file);
  switch (systemCodeOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
      return describeProblem('save_disk_full', { folder });
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'EBUSY':
      return describeProblem('save_not_permitted', { folder });
    case 'ENOENT':
    case 'ENOTDIR':
      return describeProblem('save_folder_missing', { folder });
    default:
      return describeProblem('save_failed', { reason: reasonOf(error) });
  }
}
