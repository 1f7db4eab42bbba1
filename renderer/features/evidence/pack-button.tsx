import { IconFileZip } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { PackDialog } from './pack-dialog.tsx';
import { usePackDownload } from './pack-download.ts';

interface Props {
  from: string;
  to: string;
  tag?: string | null;
  propertyPids?: number[];
  disabled?: boolean;
}

export function PackButton({ disabled, ...request }: Props) {
  const { t } = useTranslation();
  const { state, start, cancel } = usePackDownload(request);
  return (
    <>
      <BusyButton
        leftSection={<IconFileZip size={16} aria-hidden />}
        disabled={disabled}
        loading={state.status === 'asking'}
        onClick={start}
      >
        {t('pack.download')}
      </BusyButton>
      {(state.status === 'arriving' || state.status === 'failed') && (
        <PackDialog from={request.from} to={request.to} state={state} onRetry={start} onClose={cancel} />
      )}
    </>
  );
}
