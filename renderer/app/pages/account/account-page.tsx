import { Account } from '#renderer/features/account/account.tsx';
import { SubscriptionSection } from '#renderer/features/alerts/subscription-section.tsx';
import { useFeature } from '#renderer/shared/api/meta.ts';

export const AccountPage = () => <Account>{useFeature('alerts') && <SubscriptionSection />}</Account>;
