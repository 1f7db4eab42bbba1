import { Dashboard } from '#renderer/features/dashboard/dashboard.tsx';

export const DashboardPage = () => <Dashboard />;
