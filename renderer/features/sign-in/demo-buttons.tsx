import { Button } from '@mantine/core';
import { IconBuilding, IconUserShield } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { DEMO_ROLES, type DemoRole } from '#contract/calls/sign-in.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { unwrap } from '#renderer/shared/host/outcome.ts';

const ICONS = { admin: IconUserShield, manager: IconBuilding };

export function DemoButtons() {
  const { t } = useTranslation();
  const enter = useAction((role: DemoRole) => unwrap(bridge.signInToDemo(role)));

  return DEMO_ROLES.map((role) => {
    const Glyph = ICONS[role];
    return (
      <Button
        key={role}
        size="md"
        variant={role === 'admin' ? 'filled' : 'light'}
        leftSection={<Glyph size={18} aria-hidden />}
        loading={enter.isPending && enter.variables === role}
        disabled={enter.isPending}
        onClick={() => enter.mutate(role)}
      >
        {t(`signIn.demo.${role}`)}
      </Button>
    );
  });
}
