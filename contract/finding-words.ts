import type { Finding, Spell } from './calls/findings.ts';
import { isManual } from './catalogue/index.ts';
import { wordCriterion, type Translate } from './explanation-words.ts';
import { keysFor } from './kind-words.ts';

export type NamedFinding = Pick<Finding, 'source' | 'criterion' | 'subject' | 'detail'>;

/** Such as "Unresolved threat on FRONT-01 (Ransomware · locker.exe)". Screens, mails and notifications share it. */
export function wordFinding(t: Translate, { source, criterion, subject, detail }: NamedFinding): string {
  if (isManual(source)) return subject;
  const name = wordCriterion(t, { source, criterion });
  const what = subject ? t(keysFor(source, 'findingLine.on'), { name, subject }) : name;
  return detail ? `${what} (${detail})` : what;
}

/** For a line that names the hotel anyway, since a site often has its hotel's name. */
export const besideHotel = (finding: NamedFinding & Pick<Spell, 'hotel'>): NamedFinding =>
  finding.subject === finding.hotel.name ? { ...finding, subject: '' } : finding;
