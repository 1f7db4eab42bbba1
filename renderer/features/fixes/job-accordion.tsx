import { Accordion, type AccordionProps } from '@mantine/core';
import classes from './fixes.module.css';

/** Lines that each open on what to do, any number at once. */
export const JobAccordion = (props: Pick<AccordionProps<true>, 'value' | 'onChange' | 'children'>) => (
  <Accordion
    multiple
    order={3}
    transitionDuration={0}
    classNames={{ item: classes.job, label: classes.label }}
    {...props}
  />
);
