/** There is no default address, since no API is public. The field names are those of an imported file. */
export const DEFAULT_SETTINGS = {
  apiUrl: '',
  apiVersion: '',
  incidentsPath: '',
  keyHeader: 'x-api-key',
  keyPrefix: '',
  listField: '',
  nextPageField: '',
  idField: 'id',
  categoryField: 'category',
  dateField: 'date',
  falsePositiveField: 'false_positive',
};
export type ThreatSpikeSettings = typeof DEFAULT_SETTINGS;
