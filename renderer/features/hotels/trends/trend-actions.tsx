import { BoardReportButton } from '#renderer/shared/reports/board-report-button.tsx';
import { useTrendAddress } from './address.ts';
import { TargetButton } from './target-button.tsx';

export function TrendActions() {
  const { tag, by } = useTrendAddress().query;
  return (
    <>
      <TargetButton />
      <BoardReportButton tag={tag} by={by} />
    </>
  );
}
