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
  renderReport: (hotel, tag) => <ReportCard hotel={hotel} tag={tag} />,
  renderWhy: (hotel, score, tag) => <WhyButton hotel={hotel} tag={tag} score={score} />,
  renderQuests: (hotel, tag) => <QuestsCard hotel={hotel} tag={tag} />,
};

export function DashboardPage() {
  const hasChecklist = useFeature('hotels');
  return (
    <Dashboard
      renderActions={(tag) => <AttentionLink tag={tag} />}
      renderBanner={(hotel, tag) => <UrgentBanner hotel={hotel} tag={tag} />}
      newGroup={hasChecklist && <LazyNewGroup />}
      {...OTHER_CARDS}
    />
  );
}
