import { Attestations } from '#renderer/features/attestations/attestations.tsx';
import { WaitingDisputes } from '#renderer/features/disputes/waiting-disputes.tsx';
import { Work } from '#renderer/features/work/work.tsx';

export const WorkPage = () => <Work Disputes={WaitingDisputes} Attestations={Attestations} />;
