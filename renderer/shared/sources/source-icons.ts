import {
  type Icon,
  IconChecklist,
  IconDeviceDesktopCheck,
  IconPuzzle,
  IconRadar2,
  IconWall,
  IconWorldWww,
} from '@tabler/icons-react';
import type { BySource, SourceId } from '#contract/catalogue/index.ts';

const SOURCE_ICONS: BySource<Icon> = {
  sentinelOne: IconDeviceDesktopCheck,
  fortinet: IconWall,
  dnsFilter: IconWorldWww,
  manualEntries: IconChecklist,
  threatSpikeLabs: IconRadar2,
};

const OWN_SOURCE_ICON: Icon = IconPuzzle;

export const iconOf = (source: SourceId): Icon => SOURCE_ICONS[source] ?? OWN_SOURCE_ICON;
