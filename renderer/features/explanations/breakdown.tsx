import { Text, Title, UnstyledButton } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import { type ReactNode, useId, useState } from 'react';
import { largest, rounded, totalOf } from '#contract/breakdown.ts';
import { formatChange, formatDecimal } from '#renderer/shared/format.ts';
import classes from './explanation.module.css';

/** One side of the dialog: a sum, from its first figure to its last. */
export function Breakdown({
  title,
  about,
  children,
}: {
  title: string;
  about: ReactNode;
  children: ReactNode;
}) {
  const headingId = useId();
  return (
    <section aria-labelledby={headingId}>
      <Title order={3} id={headingId} fz="lg">
        {title}
      </Title>
      <div className={classes.about}>{about}</div>
      {children}
    </section>
  );
}

const Points = ({ value }: { value: number }) => (
  <Text span inherit fw={600} c={value < 0 ? 'red' : 'green'} className="figures" data-points>
    {formatChange(value).replace('-', '−')}
  </Text>
);

/** The score that a sum starts from or comes to. */
export const Balance = ({ label, score }: { label: string; score: number }) => (
  <div className={classes.balance}>
    <span>{label}</span>
    <span className="figures" data-points>
      {formatDecimal(rounded(score))}
    </span>
  </div>
);

interface LineProps {
  points: number;
  children: ReactNode;
  /** What lies behind the line. It is rendered only once the line is opened. */
  details?: ReactNode;
}

export function Line({ points, children, details }: LineProps) {
  const [isOpen, setOpen] = useState(false);
  const content = (
    <>
      <span className={classes.words}>{children}</span>
      <Points value={points} />
    </>
  );
  if (!details) return <div className={classes.line}>{content}</div>;
  return (
    <>
      <UnstyledButton className={classes.line} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <IconChevronRight size={14} aria-hidden />
        {content}
      </UnstyledButton>
      {isOpen && <div className={classes.details}>{details}</div>}
    </>
  );
}

interface LinesProps<Item> {
  lines: Item[];
  /** How many are shown before the smaller ones are summed up in one line. */
  most: number;
  wordRest: (count: number) => string;
  renderLine: (line: Item) => ReactNode;
}

export function Lines<Item extends { points: number }>({
  lines,
  most,
  wordRest,
  renderLine,
}: LinesProps<Item>) {
  const { shown, rest } = largest(lines, most);
  return (
    <>
      {shown.map(renderLine)}
      {rest.length > 0 && (
        <Line points={totalOf(rest)} details={rest.map(renderLine)}>
          {wordRest(rest.length)}
        </Line>
      )}
    </>
  );
}
