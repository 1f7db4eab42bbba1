import { Group, Input, Radio, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Role, ROLES } from '#contract/roles.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';

interface Props {
  value: Role;
  onChange: (role: Role) => void;
}

/** The roles that the user may give, each with what it allows. */
export function GrantableRoles() {
  const { t } = useTranslation();
  const can = useCan();
  const roles: readonly Role[] = can('roles.grant') ? ROLES : ['manager'];
  return (
    <Stack component="dl" gap={6} m={0}>
      {roles.map((role) => (
        <div key={role}>
          <Text component="dt" size="sm" fw={500}>
            {t(`roles.names.${role}`)}
          </Text>
          <Text component="dd" size="xs" c="dimmed">
            {t(`roles.descriptions.${role}`)}
          </Text>
        </div>
      ))}
    </Stack>
  );
}

export function RoleField({ value, onChange }: Props) {
  const { t } = useTranslation();
  const can = useCan();
  if (!can('roles.grant')) {
    return (
      <Input.Wrapper
        label={t('person.role')}
        labelElement="div"
        description={t('users.managersOnly')}
        inputWrapperOrder={['label', 'input', 'description']}
      >
        <GrantableRoles />
      </Input.Wrapper>
    );
  }
  return (
    <Radio.Group label={t('person.role')} value={value} onChange={onChange}>
      <Stack gap={6} mt={6}>
        {ROLES.map((role) => (
          <Radio
            key={role}
            value={role}
            label={t(`roles.names.${role}`)}
            description={t(`roles.descriptions.${role}`)}
            styles={{ description: { marginTop: 0 } }}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}

/** The choice on a server without roles. */
export function RightsField({ value, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <Radio.Group
      label={t('person.rights')}
      description={t('users.rightsHint')}
      value={value === 'admin' ? 'admin' : 'normal'}
      onChange={(rights) => onChange(rights === 'admin' ? 'admin' : 'manager')}
    >
      <Group mt={8}>
        <Radio value="normal" label={t('roles.normal')} />
        <Radio value="admin" label={t('roles.admin')} />
      </Group>
    </Radio.Group>
  );
}
