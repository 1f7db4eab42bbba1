import type { Requirement } from '#contract/calls/evidence.ts';
import { matchesSearch } from '#renderer/shared/search.ts';

/** A number, with or without its standard and that standard's version. */
const NUMBER = /^(?:(pci|cis)\D*(?:(?:4\.0\.1|8\.1)\D+)?)?(\d+(?:\.\d+)*)\.?$/i;

/** A number finds itself and all below it: 5.3 finds 5.3.1, but 1.2 does not find 11.2.1. Other text finds titles. */
export function answersTo(search: string, { pci, cis }: Pick<Requirement, 'pci' | 'cis'>, title: string) {
  const [, standard = '', wanted] = NUMBER.exec(search.trim()) ?? [];
  if (!wanted)
    return matchesSearch(search, [
      title,
      pci.length > 0 ? 'PCI DSS' : '',
      cis.length > 0 ? 'CIS Controls' : '',
    ]);

  const numbers = { pci, cis }[standard.toLowerCase()] ?? [...pci, ...cis];
  return numbers.some((number) => `${number}.`.startsWith(`${wanted}.`));
}
