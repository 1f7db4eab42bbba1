import { mergeSections } from '../translations.ts';

export default mergeSections(
  Object.values(import.meta.glob('./fr/*.json', { eager: true, import: 'default' })),
);
