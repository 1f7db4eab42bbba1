import { Stack } from '@mantine/core';
import {
  IconBuilding,
  IconClipboardCheck,
  IconMap2,
  IconUserShield,
  IconZoomCode,
} from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { type Role, ROLES } from '#contract/roles.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { ChoiceCard } from '#renderer/shared/host/entry/choice-card.tsx';
import { unwrap } from '#renderer/shared/host/outcome.ts';

const ICONS = {
  admin: IconUserShield,
  regional_admin: IconMap2,
  analyst: IconZoomCode,
  auditor: IconClipboardCheck,
  manager: IconBuilding,
};

export function DemoButtons() {
  const { t } = useTranslation();
  const enter = useAction((role: Role) => unwrap(bridge.signInToDemo(role)));

  return (
    <Stack gap={6}>
      {ROLES.map((role) => (
        <ChoiceCard
          key={role}
          compact
          icon={ICONS[role]}
          title={t(`signIn.demo.${role}`)}
          detail={t(`roles.descriptions.${role}`)}
          loading={enter.isPending && enter.variables === role}
          onChoose={() => !enter.isPending && enter.mutate(role)}
        />
      ))}
    </Stack>
  );
}
