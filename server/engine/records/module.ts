import { defineModule } from '#server/engine/module.ts';
import { warnOfFailedAssessments } from './owed-warnings.ts';

export default defineModule({
  warnings: warnOfFailedAssessments,
  // Every time zone's midnight falls on a quarter hour. The other runs notice sources going stale.
  jobs: ({ scores }) => [
    { name: 'write-daily-records', schedule: '*/15 * * * *', run: (signal) => scores.update(signal) },
  ],
});
