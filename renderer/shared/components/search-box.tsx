import { TextInput } from '@mantine/core';
import { useThrottledCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { startTransition, type SyntheticEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from './icon-button.tsx';

const BETWEEN_SEARCHES_MS = 100;
const LONGEST_SEARCH = 200;

interface Props {
  /** What is searched, such as "Search by name". */
  label: string;
  onSearch: (search: string) => void;
  defaultValue?: string;
}

/** Searches as one types, and at once on Enter or its button. */
export function SearchBox({ label, onSearch, defaultValue = '' }: Props) {
  const { t } = useTranslation();
  const [text, setText] = useState(defaultValue);
  // As a transition, so that the letter shows before the list is drawn again.
  const searchSoon = useThrottledCallback(
    (typed: string) => startTransition(() => onSearch(typed.trim())),
    BETWEEN_SEARCHES_MS,
  );

  const type = (typed: string) => {
    setText(typed);
    searchSoon(typed);
  };
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    onSearch(text.trim());
  };

  return (
    <form onSubmit={submit} style={{ width: '17.5rem', maxWidth: '100%' }}>
      <TextInput
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={LONGEST_SEARCH}
        value={text}
        onChange={(event) => type(event.currentTarget.value)}
        rightSection={<IconButton type="submit" label={t('common.search')} icon={IconSearch} />}
      />
    </form>
  );
}
