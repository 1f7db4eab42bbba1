import { Code, SimpleGrid, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { getSignInRules } from '#contract/calls/sign-in-rules.ts';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';
import { Section } from '../components/section.tsx';
import { Loaded } from '../components/states.tsx';

function Rule({ name, value, setting }: { name: string; value: string; setting: string }) {
  return (
    <div>
      <Text component="dt" size="sm" c="dimmed">
        {name}
      </Text>
      <Text component="dd" fw={500}>
        <div>{value}</div>
        <Code>{setting}</Code>
      </Text>
    </div>
  );
}

function Rules({ rules }: { rules: AnswerOf<typeof getSignInRules> }) {
  const { t } = useTranslation();
  const { sso_only, idle_minutes, session_hours: hours, tokens_need_session } = rules;
  return (
    <SimpleGrid component="dl" cols={{ base: 1, xs: 2, lg: 4 }} m={0}>
      <Rule
        name={t('signInRules.ssoOnly')}
        value={sso_only ? t('signInRules.on') : t('signInRules.off')}
        setting="POSTURE_SSO_ONLY"
      />
      <Rule
        name={t('signInRules.idle')}
        value={idle_minutes ? t('signInRules.minutes', { minutes: idle_minutes }) : t('signInRules.off')}
        setting="POSTURE_SESSION_IDLE_MINUTES"
      />
      <Rule
        name={t('signInRules.life')}
        value={
          hours % 24 ? t('signInRules.hours', { count: hours }) : t('signInRules.days', { count: hours / 24 })
        }
        setting="POSTURE_SESSION_HOURS"
      />
      <Rule
        name={t('signInRules.tokens')}
        value={tokens_need_session ? t('signInRules.on') : t('signInRules.off')}
        setting="POSTURE_TOKENS_NEED_SESSION"
      />
    </SimpleGrid>
  );
}

/** Nothing, for someone who may not read settings or on a server without such rules. */
export function SignInRulesCard() {
  const { t } = useTranslation();
  const can = useCan();
  const isOffered = useFeature('sign-in-rules') && can(getSignInRules);
  const query = useCall(getSignInRules, {}, { enabled: isOffered });
  if (!isOffered) return null;
  return (
    <Section title={t('signInRules.title')} description={t('signInRules.description')}>
      <Loaded query={query}>{(rules) => <Rules rules={rules} />}</Loaded>
    </Section>
  );
}
