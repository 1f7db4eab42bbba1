import { downloadReport } from '#contract/calls/reports.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { currentLanguage } from '#renderer/shared/language.ts';
import type { Month } from '#renderer/shared/months.ts';

/** Gives a way to fetch a hotel's PDF, or the group's or a tag's, in the screen's language, which may not be the account's. */
export function useFetchReport() {
  // A plain v1 server knows no `language`. One that announces this feature does.
  const takesLanguage = useFeature('all-reports');
  return (month: Month, { propertyPid, tag }: { propertyPid?: number; tag?: string }) =>
    send(downloadReport, {
      body: { ...month, propertyPid, tag, ...(takesLanguage && { language: currentLanguage() }) },
    });
}
