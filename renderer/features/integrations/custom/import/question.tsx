import { Fieldset, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FileColumn, Mapping, OwnImportResult } from '#contract/calls/own-imports.ts';
import classes from './import.module.css';
import type { Check } from './mapping.ts';

/** What each part of the mapping is given. */
export interface QuestionProps {
  checks: Check[];
  columns: FileColumn[];
  mapping: Mapping;
  /** The mapping that the file came with. While the form is closed, only what that leaves open is asked. */
  start: Mapping;
  isOpen: boolean;
  /** The latest dry run's, which may be an edit or two behind. */
  result: OwnImportResult | undefined;
  onChange: (mapping: Mapping) => void;
}

export const Question = ({ title, children }: { title: string; children: ReactNode }) => (
  <Fieldset variant="unstyled" legend={title} classNames={{ root: classes.question, legend: classes.legend }}>
    <Stack gap="xs">{children}</Stack>
  </Fieldset>
);
