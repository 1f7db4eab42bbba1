import { t } from 'i18next';

/** The label that each field of a call has on its form. */
export const FIELD_LABELS: Record<string, string> = {
  access_ends_on: 'person.accessEndsOn',
  address: 'properties.fields.address',
  api: 'quests.fields.api',
  api_key: 'configuration.apiKey',
  api_scoring_weight: 'shares.weight',
  apiKey: 'configuration.apiKey',
  apiKeyEmail: 'dnsFilterPages.email',
  apiKeyPassword: 'dnsFilterPages.password',
  apiUrl: 'dnsFilterPages.apiUrl',
  apiVersion: 'dnsFilterPages.apiVersion',
  authClientId: 'dnsFilterPages.authClientId',
  authConnection: 'dnsFilterPages.authConnection',
  authGrantType: 'dnsFilterPages.authGrantType',
  authScore: 'dnsFilterPages.authScore',
  authUrl: 'dnsFilterPages.authUrl',
  awareness: 'axes.awareness',
  awareness_score: 'axes.awareness',
  baseUri: 'sentinelOnePages.baseUri',
  category: 'quests.fields.category',
  categoryField: 'threatSpikePages.fields.categoryField',
  code: 'properties.fields.code',
  color: 'properties.fields.color',
  compliance: 'axes.compliance',
  compliance_score: 'axes.compliance',
  data: 'threatSpikePages.data',
  date: 'integrations.columns.date',
  dateField: 'threatSpikePages.fields.dateField',
  description: 'quests.fields.description',
  drop_points: 'subscription.threshold',
  email: 'person.email',
  experience: 'axes.experience',
  experience_score: 'axes.experience',
  expires_in_days: 'account.expiresAt',
  expires_on: 'disputes.expiry',
  externalWebsiteUrl: 'configuration.externalWebsite',
  falsePositiveField: 'threatSpikePages.fields.falsePositiveField',
  firstname: 'person.firstname',
  idField: 'threatSpikePages.fields.idField',
  incidentsPath: 'threatSpikePages.fields.incidentsPath',
  keyHeader: 'threatSpikePages.fields.keyHeader',
  keyPrefix: 'threatSpikePages.fields.keyPrefix',
  lastname: 'person.lastname',
  link_to: 'sites.linkTo',
  listField: 'threatSpikePages.fields.listField',
  name: 'properties.fields.name',
  nextPageField: 'threatSpikePages.fields.nextPageField',
  note: 'invalidField.labels.note',
  properties: 'quests.fields.properties',
  property_rights: 'quests.fields.properties',
  reason: 'disputes.reason',
  role: 'person.role',
  score: 'quests.fields.score',
  search: 'invalidField.labels.search',
  site_pid: 'integrations.columns.site',
  sources: 'expectedSources.title',
  textConfig: 'configuration.displayText',
  title: 'quests.fields.title',
  uid: 'users.uid',
  value: 'quests.fields.value',
};

/** The last name in a path such as `scores_weight.2.awareness` or `properties.0`. */
export const fieldNameIn = (path: string) => path.split('.').findLast((part) => !/^\d+$/.test(part)) ?? path;

/** A field that no form has, such as one that only a newer server knows, keeps its name. */
export function labelOfField(path: string): string {
  const name = fieldNameIn(path);
  return Object.hasOwn(FIELD_LABELS, name) ? t(FIELD_LABELS[name] ?? name) : name;
}
