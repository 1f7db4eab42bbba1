import { AttentionLink } from '#renderer/features/attention/attention-link.tsx';
import { UrgentBanner } from '#renderer/features/attention/urgent-banner.tsx';
import type { OtherCards } from '#renderer/features/dashboard/cards.tsx';
import { Dashboard } from '#renderer/features/dashboard/dashboard.tsx';
import { WhyButton } from '#renderer/features/explanations/why-button.tsx';
import { QuestsCard } from '#renderer/features/quests/quests-card.tsx';
import { ReportCard } from '#renderer/features/reports/report-card.tsx';
import { LazyNewGroup } from '#renderer/features/setup/lazy-new-group.tsx';
import { useFeature } from '#renderer/shared/api/meta.ts';

const OTHER_CARDS: OtherCards = {
  renderReport: (hotel) => <ReportCard hotel={hotel} />,
  renderWhy: (hotel, score) => <WhyButton hotel={hotel} score={score} />,
  renderQuests: (hotel) => <QuestsCard hotel={hotel} />,
};

export function DashboardPage() {
  const hasChecklist = useFeature('hotels');
  return (
    <Dashboard
      actions={<AttentionLink />}
      renderBanner={(hotel, tag) => <UrgentBanner hotel={hotel} tag={tag} />}
      newGroup={hasChecklist && <LazyNewGroup />}
      {...OTHER_CARDS}
    />
  );
}
