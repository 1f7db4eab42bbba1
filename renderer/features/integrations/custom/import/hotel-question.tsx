import { useTranslation } from 'react-i18next';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Stale } from '#renderer/shared/components/states.tsx';
import { useHotelList } from '#renderer/shared/hotels/hotel-list.ts';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { ColumnSelect } from './column-select.tsx';
import { HotelNames } from './hotel-names.tsx';
import { Question, type QuestionProps } from './question.tsx';

export interface WholeFileHotel {
  /** The code of the hotel that a file with no such column is about. */
  hotel: string | undefined;
  onHotelChange: (code: string | undefined) => void;
}

/** Which hotel a row is about: by the tool's names in a column, or one for the whole file. */
export function HotelQuestion({ hotel, onHotelChange, ...props }: QuestionProps & WholeFileHotel) {
  const { columns, mapping, start, isOpen, result, onChange } = props;
  const { t } = useTranslation();
  const list = useHotelList({ withHidden: true });
  const hotels = list.data?.properties ?? [];
  const heading = mapping.hotel_column;
  const hasNewNames = Boolean(result?.unknown_hotels.length) || mapping.hotels !== start.hotels;
  if (!isOpen && heading !== undefined && !hasNewNames) return null;

  return (
    <Question title={t('ownImport.hotels.title')}>
      {list.error && <Stale onRetry={list.refetch}>{wordError(list.error)}</Stale>}
      {isOpen && (
        <ColumnSelect
          label={t('ownImport.hotels.column')}
          description={t('ownImport.hotels.hint')}
          none={t('ownImport.hotels.none')}
          columns={columns}
          value={heading}
          onChange={(hotel_column) => onChange({ ...mapping, hotel_column })}
        />
      )}
      {heading === undefined ? (
        <HotelSelect
          label={t('ownImport.hotels.wholeFile')}
          placeholder={t('ownImport.hotels.choose')}
          w="100%"
          withOverall={false}
          hotels={hotels}
          value={hotels.find(({ code }) => code === hotel)?.pid ?? null}
          onChange={(chosen) => onHotelChange(chosen?.code)}
        />
      ) : (
        <HotelNames key={heading} hotels={hotels} {...props} />
      )}
    </Question>
  );
}
