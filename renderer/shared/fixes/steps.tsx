import { List } from '@mantine/core';
import type { Finding } from '#contract/calls/findings.ts';
import { stepsOf, type JobOf } from './jobs.ts';

export const Steps = ({ job }: { job: JobOf<Finding> }) => (
  <List type="ordered" size="sm" spacing={6} style={{ overflowWrap: 'anywhere' }}>
    {stepsOf(job).map((step, index) => (
      <List.Item key={index}>{step}</List.Item>
    ))}
  </List>
);
