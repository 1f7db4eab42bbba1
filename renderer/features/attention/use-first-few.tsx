import { Button } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';

const FEW = 6;

/** The start of a list, and the button for the rest, so that a long list does not bury the next one. */
export function useFirstFew<Item>(items: Item[]) {
  const { t } = useTranslation();
  const [isWhole, setWhole] = useState(false);
  if (items.length <= FEW + 1) return { shown: items, showMore: null };

  const showMore = (
    <Button
      variant="subtle"
      size="compact-sm"
      mt={4}
      style={{ alignSelf: 'flex-start' }}
      aria-expanded={isWhole}
      onClick={() => setWhole(!isWhole)}
    >
      {isWhole ? t('attention.showFewer') : t('attention.showMore', { more: items.length - FEW })}
    </Button>
  );
  return { shown: isWhole ? items : items.slice(0, FEW), showMore };
}
