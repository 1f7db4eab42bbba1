import type { FindingGroup } from './calls/findings.ts';
import { wordCriterion, type Translate } from './explanation-words.ts';

/** A criterion of the catalogue comes without a name, since that depends on the language. */
export const wordGroup = (t: Translate, { name, filters: { source, criterion } }: FindingGroup) =>
  source && criterion ? wordCriterion(t, { source, criterion, name }) : name;
