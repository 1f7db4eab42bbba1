import type { Tables } from '#server/platform/database/database.ts';
import type { Caller } from './caller.ts';

/** Stands for the caller's hotel ids in a policy. */
export const HOTEL_IDS = ':hotel_ids';

const ofHotel = `property_id = any(${HOTEL_IDS})`;
const ofSite = 'site_id in (select id from sites)';
const ofSentinelOneSite = "site in (select external_id from sites where source = 'sentinelOne')";
const everything = true;
/** Reading it is an error, since an empty table could pass for good news. */
const nothing = false;

const isUserOfHotels = `role <> 'admin' and not has_all_hotels and coalesce(
  (select bool_and(${ofHotel}) from granted_hotels where user_id = users.id),
  exists (select from user_tags where user_id = users.id)
)`;
const tagsOfUser = (id: string | number) => `select fold(tag) from user_tags where user_id = ${id}`;

/**
 * The rows of each table that someone with a list of hotels may read. A new table does not compile until it is
 * here. A table that a policy names must come before it, and is itself narrowed.
 */
export const ROW_POLICIES: Record<keyof Tables, string | boolean> = {
  // They hold only ids and tags, and must be whole to tell that a user or a quest reaches beyond the caller's hotels.
  user_hotels: everything,
  user_tags: everything,
  granted_hotels: everything,
  quest_hotels: everything,

  properties: `id = any(${HOTEL_IDS})`,
  former_hotels: ofHotel,
  thumbnails: ofHotel,
  users: `${isUserOfHotels} and not exists (${tagsOfUser('users.id')})`,
  user_directory: everything,
  user_names: everything,
  sign_on_identities: 'user_id in (select id from users)',
  devices: 'user_id in (select id from users)',
  audit_entries: `property_ids && ${HOTEL_IDS}`,

  sites: ofHotel,
  readings: ofHotel,
  owed_assessments: ofHotel,
  daily_records: ofHotel,
  daily_inputs: ofHotel,
  input_outlines: everything,
  unpacked_inputs: ofHotel,
  unscored_days: ofHotel,
  monthly_totals: ofHotel,
  findings: ofHotel,
  former_finding_texts: 'finding_id in (select id from findings)',
  machine_spells: ofHotel,
  ledger: everything,
  disputes: ofHotel,
  sources: everything,
  scoring_models: everything,
  weight_moves: ofHotel,
  fix_minutes: everything,
  trend_settings: everything,
  leaderboard_settings: everything,

  sentinelone_licences: ofSentinelOneSite,
  sentinelone_agents: ofSentinelOneSite,
  sentinelone_threats: ofSentinelOneSite,
  sentinelone_applications: '(generation, agent_id) in (select generation, id from sentinelone_agents)',
  sentinelone_agent_losses: ofHotel,
  fortinet_logs: ofSite,
  fortinet_log_ids: ofSite,
  fortinet_log_counts: ofSite,
  fortinet_stretches: ofSite,
  fortinet_days: ofSite,
  dns_traffic: ofSite,
  dns_categories: everything,
  incidents: ofSite,
  incident_deliveries: everything,
  own_sources: everything,
  own_checks: everything,
  own_results: ofHotel,
  manual_toggles: ofHotel,
  manual_groups: everything,
  manual_group_versions: everything,
  manual_ticks: ofHotel,
  manual_exemptions: ofHotel,
  attestations: ofHotel,
  attestation_files: ofHotel,
  attestation_chunks: 'file_id in (select id from attestation_files)',

  quests: `has_all_hotels or id in (select quest_id from quest_hotels where ${ofHotel})
    or fold(tag) in (select unnest(tag_keys) from properties)`,
  quest_completions: ofHotel,
  tasks: ofHotel,
  task_findings: ofHotel,
  task_activity: ofHotel,
  campaigns: 'id in (select campaign_id from tasks)',
  campaign_hotels: everything,
  medals: ofHotel,
  alert_hotels: ofHotel,
  alerts: 'id in (select alert_id from alert_hotels)',

  // The server's own bookkeeping, and what belongs to one account.
  installation: nothing,
  tokens: nothing,
  sign_in_codes: nothing,
  sign_on_codes: nothing,
  rate_limits: nothing,
  subscriptions: nothing,
  task_reminders: nothing,
  attestation_reminders: nothing,
  former_users: nothing,
  finding_views: nothing,
  sentinelone_staged_threats: nothing,
  sentinelone_missing_agents: nothing,
  fortinet_unscored_days: nothing,
  staged_incidents: nothing,
  own_staged_results: nothing,
  edited_incidents: nothing,
  judged_weeks: nothing,
  alert_settings: nothing,
  watched_scores: nothing,
  watched_silences: nothing,
  watched_findings: nothing,
  told_findings: nothing,
  told_caps: nothing,
  told_drops: nothing,
  told_silences: nothing,
  told_tasks: nothing,
  told_disputes: nothing,
  events: nothing,
  webhooks: nothing,
  webhook_deliveries: nothing,
};

/** Adds the users with tag rights, whom only someone who holds all those tags may read. */
export function policiesOf({ userId, tagRights }: Pick<Caller, 'userId' | 'tagRights'>): typeof ROW_POLICIES {
  if (tagRights.length === 0) return ROW_POLICIES;
  const holdsTheirTags =
    tagRights === 'all' || `not exists (${tagsOfUser('users.id')} except ${tagsOfUser(userId)})`;
  return { ...ROW_POLICIES, users: `${isUserOfHotels} and ${holdsTheirTags}` };
}

/** For the screens that link sites to hotels. */
export const UNLINKED_SITES = { sites: `${ofHotel} or property_id is null` };
