import { Button, Group, Input, Stack, Text } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { MOST_TAGS, tagList } from '#contract/tags.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { describeTags } from '#renderer/shared/hotels/tag-words.ts';
import { TagNameInput, TagValueInput } from './tag-inputs.tsx';
import { nameFault, type TagRow, tagsOf } from './tag-rows.ts';

interface Props {
  rows: TagRow[];
  onChange: (rows: TagRow[]) => void;
}

function TagRows({ rows, onChange }: Props) {
  const { t } = useTranslation();
  const list = useRef<HTMLDivElement>(null);

  /** The focus goes to the new row, or from a removed one to the button that adds. */
  function changeAndFocus(next: TagRow[], selector: string) {
    flushSync(() => onChange(next));
    [...(list.current?.querySelectorAll<HTMLElement>(selector) ?? [])].at(-1)?.focus();
  }

  return (
    <Stack ref={list} gap={6} mt={6}>
      {rows.map((row, index) => {
        const fault = nameFault(row, index, rows);
        const number = index + 1;
        return (
          // oxlint-disable-next-line react/no-array-index-key -- A row has no identity but its place.
          <Group key={index} gap="xs" wrap="nowrap" align="flex-start">
            <TagNameInput
              aria-label={t('hotelTags.nameOf', { number })}
              data-tag-name
              flex={1}
              value={row.name}
              error={fault && t(`problems.${fault.code}`, fault.values)}
              onChange={(name) => onChange(rows.with(index, { ...row, name }))}
            />
            <TagValueInput
              aria-label={t('hotelTags.valueOf', { number })}
              flex={1}
              tagName={row.name}
              value={row.value}
              onChange={(value) => onChange(rows.with(index, { ...row, value }))}
            />
            <IconButton
              label={t('hotelTags.remove', { number })}
              icon={IconX}
              size="lg"
              onClick={() => changeAndFocus(rows.toSpliced(index, 1), 'button')}
            />
          </Group>
        );
      })}
      <Button
        variant="default"
        size="xs"
        mr="auto"
        leftSection={<IconPlus size={14} aria-hidden />}
        disabled={rows.length >= MOST_TAGS}
        onClick={() => changeAndFocus([...rows, { name: '', value: '' }], 'input[data-tag-name]')}
      >
        {t('hotelTags.add')}
      </Button>
    </Stack>
  );
}

export function TagsField(props: Props) {
  const { t } = useTranslation();
  const mayTag = useCan()('hotels.manage');
  return (
    <Input.Wrapper
      label={t('hotelTags.label')}
      labelElement="div"
      description={mayTag ? t('hotelTags.hint') : t('hotelTags.adminsOnly')}
    >
      {mayTag ? (
        <TagRows {...props} />
      ) : (
        <Text size="sm" mt={4} style={{ overflowWrap: 'anywhere' }}>
          {describeTags(t, tagList(tagsOf(props.rows))) || t('hotelTags.none')}
        </Text>
      )}
    </Input.Wrapper>
  );
}
