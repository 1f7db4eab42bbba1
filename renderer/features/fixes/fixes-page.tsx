import { IconBuilding } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { listFixes } from '#contract/calls/fixes.ts';
import type { Property } from '#contract/calls/properties.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { hotelState, useChosenHotel } from '#renderer/shared/hotels/chosen-hotel.ts';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { FixBoard } from './fix-board.tsx';

function HotelFixes({ hotel }: { hotel: Property }) {
  const { t } = useTranslation();
  return (
    <Loaded query={useCall(listFixes, { params: { pid: hotel.pid } })}>
      {(list) =>
        list.overall === null && list.fixes.length + list.fading.length === 0 ? (
          <Empty title={t('fixes.noData')} hint={t('fixes.noDataHint')} />
        ) : (
          <FixBoard hotel={hotel} list={list} />
        )
      }
    </Loaded>
  );
}

export function FixesPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { query, hotel, select, isUnavailable } = useChosenHotel();
  const back = { to: '/dashboard', state: hotelState(hotel) };

  const actions = (
    <HotelSelect
      {...select}
      withOverall={false}
      placeholder={t('fixes.choose')}
      onChange={(chosen) => chosen && void navigate(`/fixes?hotel=${chosen.pid}`, { replace: true })}
    />
  );
  const hint = isUnavailable ? t('dashboard.unavailable') : t('fixes.chooseHint');

  return (
    <Page title={t('fixes.title')} back={back} actions={actions}>
      <Loaded query={query}>
        {() =>
          hotel ? (
            <HotelFixes key={hotel.pid} hotel={hotel} />
          ) : (
            <Empty icon={IconBuilding} title={t('fixes.choose')} hint={hint} />
          )
        }
      </Loaded>
    </Page>
  );
}
