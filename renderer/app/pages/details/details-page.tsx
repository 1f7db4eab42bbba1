import { Details } from '#renderer/features/details/details.tsx';
import { WhyButton } from '#renderer/features/explanations/why-button.tsx';

export const DetailsPage = () => (
  <Details
    renderWhy={(hotel, score) => <WhyButton hotel={hotel} score={score} isLabelled={score === 'overall'} />}
  />
);
