// What common tools call their columns and values, likeliest first. Only a guess reads these.
import type { CheckMapping } from '#contract/calls/own-imports.ts';

const list = (words: string) => words.split(/,\s*/);

export const HEADINGS = {
  hotel: list('hotel, property, site, site name, location, établissement, office, division'),
  subject:
    list(`email, email address, user email, user mail, recipient email, mail, courriel, user principal name, host, hostname,
    computer name, device name, machine name, endpoint name, asset name, ip, ip address, machine, device, computer,
    subject, username, user, learner, employee, full name, name, nom`),
  id: list(
    'plugin id, plugin, definition id, nvt oid, qid, vulnerability id, cve id, cve, threat id, alert id, id',
  ),
  detail: list(
    'nvt name, plugin name, definition name, vulnerability, threat name, title, name, synopsis, summary, detail, description',
  ),
  rating: list('risk, severity, risk factor, threat, risk level, sévérité, gravité, risque'),
  total: list('total, effectif'),
  passedCount: list('passed, completed, réussis, terminés'),
};

/** A scanner's ratings, worst first. */
export const RATINGS = [
  list('Critical, Critique'),
  list('High, Élevé, Élevée, Haute'),
  list('Medium, Moderate, Moyen, Moyenne'),
  list('Low, Faible'),
];
export const NO_RISK = list('None, Info, Informational, Log, Aucun');

export type Verdicts = Pick<CheckMapping, 'passed' | 'failed' | 'skipped'>;

/** How the result of a kind of `share` check is exported. */
export interface Topic {
  /** Tried on the check's simplified name. */
  name: RegExp;
  /** Columns in which a yes or a date is a pass, and those in which it is the fault. */
  good: string[];
  bad: string[];
  /** The values of a status column. */
  statuses: Verdicts;
}

export const STATUS_HEADINGS = list(
  'status, enrollment status, training status, completion status, course status, statut, état, result, résultat',
);

const NOT_SENT = list('Scheduled, Queued, Sending, Retrying, Error');
const NO_STATUSES = { passed: [], failed: [], skipped: [] };

export const TRAINING: Topic = {
  name: /^/,
  good: list(
    'completed, passed, terminé, réussi, completed on, completed at, completion date, date completed',
  ),
  bad: [],
  statuses: {
    passed: list('Passed, Completed, Complete, Terminé, Terminée, Réussi'),
    failed:
      list(`Failed, Not Started, In Progress, Incomplete, Not Completed, Past Due, Overdue, Expired, Non commencé,
      Non terminé, En cours, En retard, Échoué`),
    skipped: [],
  },
};

export const TOPICS: Topic[] = [
  {
    name: /report|signal/,
    good: list('reported, reported at, reported on, email reported, signalé'),
    bad: [],
    statuses: NO_STATUSES,
  },
  {
    name: /submit|saisi|entered|credential/,
    good: [],
    bad: list('data entered at, data entered, submitted data, submitted, compromised'),
    statuses: {
      passed: list('Email Sent, Email Opened, Clicked Link'),
      failed: ['Submitted Data'],
      skipped: NOT_SENT,
    },
  },
  {
    name: /clic/,
    good: [],
    bad: list('clicked at, clicked, primary clicked, clicked link, cliqué'),
    statuses: {
      passed: list('Email Sent, Email Opened'),
      failed: list('Clicked Link, Submitted Data'),
      skipped: NOT_SENT,
    },
  },
  {
    name: /encrypt|chiffr/,
    good: list('encrypted, is encrypted, disk encrypted, chiffré'),
    bad: [],
    statuses: NO_STATUSES,
  },
  {
    name: /outofdate|outdated|uptodate|obsolete|ajour/,
    good: list('up to date, is up to date, à jour'),
    bad: list('out of date, outdated'),
    statuses: NO_STATUSES,
  },
];
