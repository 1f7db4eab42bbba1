import {
  type Icon,
  IconChecklist,
  IconDeviceDesktopCheck,
  IconRadar2,
  IconWall,
  IconWorldWww,
} from '@tabler/icons-react';
import type { SourceId } from '#contract/catalogue/index.ts';

export const SOURCE_ICONS: Record<SourceId, Icon> = {
  sentinelOne: IconDeviceDesktopCheck,
  fortinet: IconWall,
  dnsFilter: IconWorldWww,
  manualEntries: IconChecklist,
  threatSpikeLabs: IconRadar2,
};
