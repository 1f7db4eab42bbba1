import { AreaFrame } from '#renderer/features/integrations/frame/area-frame.tsx';
import { WeightHistoryPage } from '#renderer/features/weight-history/weight-history-page.tsx';

export const WeightHistoryArea = () => (
  <AreaFrame>
    <WeightHistoryPage />
  </AreaFrame>
);
