import { mergeSections } from '../translations.ts';

export default mergeSections(
  Object.values(import.meta.glob('./en/*.json', { eager: true, import: 'default' })),
);
