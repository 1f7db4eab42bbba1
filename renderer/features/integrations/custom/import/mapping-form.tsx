import { Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import type { inspectOwnFile } from '#contract/calls/own-imports.ts';
import { FocusKeeper } from '#renderer/shared/components/focus-keeper.tsx';
import { CheckQuestion } from './check-question.tsx';
import { ColumnFields } from './column-fields.tsx';
import { HotelQuestion, type WholeFileHotel } from './hotel-question.tsx';
import { resultGroups } from './mapping.ts';
import { type Previewed, resultFor } from './outcome.ts';
import type { QuestionProps } from './question.tsx';
import { ResultQuestion } from './result-question.tsx';

interface Props extends Pick<QuestionProps, 'checks' | 'mapping' | 'onChange'>, WholeFileHotel {
  inspection: AnswerOf<typeof inspectOwnFile>;
  previewed: Previewed | undefined;
}

/** Every question for a file that is new to us. For one that fits, only those that it raises, until it is opened. */
export function MappingForm({ inspection, previewed, hotel, onHotelChange, ...props }: Props) {
  const { columns, fits, mapping: start } = inspection;
  const { t } = useTranslation();
  const [isOpen, { toggle }] = useDisclosure(fits === null);
  const result = previewed && resultFor(props.mapping, previewed.upload.mapping ?? start, previewed.result);
  const question = { ...props, columns, start, isOpen, result };

  return (
    <FocusKeeper>
      <Group justify="space-between" gap={4}>
        <Text size="sm" c="dimmed">
          {t(`ownImport.fits.${fits ?? 'nothing'}`)}
        </Text>
        {fits && (
          <Button variant="subtle" size="compact-sm" aria-expanded={isOpen} onClick={toggle}>
            {isOpen ? t('ownImport.hideMapping') : t('ownImport.changeMapping')}
          </Button>
        )}
      </Group>
      <HotelQuestion {...question} hotel={hotel} onHotelChange={onHotelChange} />
      <CheckQuestion {...question} />
      {resultGroups(props.mapping, props.checks).map((group) => (
        <ResultQuestion key={group.checks[0]?.pid} group={group} {...question} />
      ))}
      {isOpen && <ColumnFields {...question} />}
    </FocusKeeper>
  );
}
