import { Button, Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';

const LONGEST_NAME = 200;

/** Takes a name or a pattern of the admin's own. It is a button until it is needed. */
export function PatternField({ onAdd }: { onAdd: (name: string) => void }) {
  const { t } = useTranslation();
  const [text, setText] = useState<string>();

  if (text === undefined) {
    return (
      <Button variant="subtle" size="compact-sm" onClick={() => setText('')}>
        {t('ownImport.hotels.addPattern')}
      </Button>
    );
  }

  const add = () => {
    if (text.trim()) onAdd(text.trim());
    setText('');
  };
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap" w="100%">
      <TextInput
        ref={focus}
        size="xs"
        flex={1}
        label={t('ownImport.hotels.pattern')}
        description={t('ownImport.hotels.patternHint')}
        maxLength={LONGEST_NAME}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={({ key }) => key === 'Enter' && add()}
      />
      <Button variant="default" size="xs" onClick={add}>
        {t('ownImport.hotels.add')}
      </Button>
    </Group>
  );
}

function focus(input: HTMLInputElement | null) {
  input?.focus();
}
