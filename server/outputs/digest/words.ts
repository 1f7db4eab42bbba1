// The digest's text. There is no I/O here.
import { ATTENTION_PATH, fallValues, oneLine, shortLine } from '#contract/alert-words.ts';
import { isAboutAttestations, SMALLEST_DROP, type Warning } from '#contract/calls/attention.ts';
import { wordReason } from '#contract/explanation-words.ts';
import { besideHotel, wordFinding } from '#contract/finding-words.ts';
import { WEIGHT_HISTORY_PATH, wordWhoAndWhy } from '#contract/weight-words.ts';
import type { Paragraph, Writer } from '#server/outputs/mail/text.ts';
import { MOST_LISTED, type Digest } from './gather.ts';

const MOST_NAMES = 5;

const sumOf = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);

function totalsOf({
  urgent,
  overdueTasks,
  overdueFindings,
  drops,
  stale,
  blindSpots,
  warnings,
  fixed,
}: Digest) {
  const unwatched = [
    ...stale.flatMap(({ hotels }) => hotels),
    ...blindSpots.unscored,
    ...blindSpots.missing_sources.flatMap(({ hotels }) => hotels),
    ...blindSpots.missing_agents,
    ...warnings.flatMap(({ hotel }) => hotel ?? []),
  ];
  return {
    urgent: urgent.total,
    tasks: overdueTasks[0]?.total ?? 0,
    findings: sumOf(overdueFindings.map(({ count }) => count)),
    drops: drops.length,
    unwatched: new Set(unwatched.map(({ pid }) => pid)).size,
    fixed: sumOf(fixed.map(({ count }) => count)),
  };
}

interface Facts extends Digest {
  totals: ReturnType<typeof totalsOf>;
  /** An empty list is good news only when every hotel is `watched`. */
  sight: 'watched' | 'partial' | 'none';
}

function sightOf({ blindSpots }: Digest, unwatched: number): Facts['sight'] {
  if (blindSpots.open_hotels === blindSpots.unscored.length) return 'none';
  return unwatched > 0 ? 'partial' : 'watched';
}

const bullets = (lines: string[]) => lines.map((line) => `- ${line}`);

/** `lines` are the first of `total`. */
function listed({ t }: Writer, lines: string[], total = lines.length) {
  const shown = lines.slice(0, MOST_LISTED);
  const others = total - shown.length;
  return bullets(others > 0 ? [...shown, t('attention.banner.more', { count: others })] : shown);
}

function countsByHotel({ t }: Writer, hotels: { name: string; count: number }[]) {
  const lines = hotels
    .slice(0, MOST_LISTED)
    .map(({ name, count }) => t('digest.atHotel', { hotel: name, total: count }));
  const others = hotels.slice(MOST_LISTED).map(({ count }) => count);
  if (others.length > 0) lines.push(t('digest.otherHotels', { count: others.length, total: sumOf(others) }));
  return bullets(lines);
}

function namesOf({ t }: Writer, hotels: { name: string }[]) {
  const names = hotels
    .slice(0, MOST_NAMES)
    .map(({ name }) => name)
    .join(', ');
  const others = hotels.length - MOST_NAMES;
  return others > 0 ? t('attention.names', { names, others }) : names;
}

const wordWarning = ({ t }: Writer, { problem, hotel }: Warning) =>
  t('digest.line', {
    name:
      hotel?.name ??
      t(isAboutAttestations(problem) ? 'attention.warnings.attestations' : 'attention.warnings.server'),
    text: t(`problems.${problem.code}`, { ...problem.values }),
  });

function serverWarnings(writer: Writer, { warnings }: Facts): Paragraph {
  const lines = warnings.filter(({ hotel }) => !hotel).map((warning) => wordWarning(writer, warning));
  return lines.length > 0 ? [writer.t('digest.warnings'), ...listed(writer, lines)] : [];
}

function urgentSection(writer: Writer, { urgent, sight }: Facts): Paragraph {
  const { t, link } = writer;
  const title = t('digest.urgent.title');
  if (urgent.total === 0) return [title, t(`digest.urgent.empty.${sight}`)];
  const lines = urgent.findings.map((finding) =>
    t(finding.cap === null ? 'alerts.urgent.line' : 'alerts.urgent.lineWithCap', {
      hotel: finding.hotel.name,
      finding: shortLine(wordFinding(t, besideHotel(finding))),
      cap: finding.cap ?? undefined,
    }),
  );
  return [
    title,
    t('digest.urgent.total', { count: urgent.total, acknowledged: urgent.acknowledged }),
    ...listed(writer, lines, urgent.total),
    link(ATTENTION_PATH),
  ];
}

function overdueSection(writer: Writer, { overdueTasks, overdueFindings, totals, sight }: Facts): Paragraph {
  const { t, format, link } = writer;
  const lines = overdueTasks.map(({ pid, hotel, assignee, due_on }) =>
    t('digest.overdue.task', {
      pid,
      hotel,
      assignee,
      day: format.date(due_on),
    }),
  );
  const tasks =
    totals.tasks === 0
      ? [t('digest.overdue.noTask')]
      : [
          t('digest.overdue.tasks', { count: totals.tasks }),
          ...listed(writer, lines, totals.tasks),
          link('/work'),
          '',
        ];
  const findings =
    totals.findings === 0
      ? [t(`digest.overdue.empty.${sight}`)]
      : [
          t('digest.overdue.findings', { count: totals.findings }),
          ...countsByHotel(writer, overdueFindings),
          link('/findings?overdue=true'),
        ];
  return [t('digest.overdue.title'), ...tasks, ...findings];
}

function worseSection(writer: Writer, { drops, weightFalls, sight }: Facts): Paragraph {
  const { t, link } = writer;
  const title = t('digest.worse.title');
  if (drops.length === 0) {
    const none = t(`digest.worse.empty.${sight}`, { points: SMALLEST_DROP });
    return [title, none, weightFalls.length > 0 ? t('digest.worse.butForWeights') : null];
  }
  const lines = drops.map(({ name, before, after, weight_points, reason }) => {
    const move = t('alerts.line.drop', {
      hotel: name,
      ...fallValues({ before, score: after, weight_points }),
    });
    return reason ? `${move}. ${shortLine(wordReason(t, reason))}` : move;
  });
  return [
    title,
    t('digest.worse.total', { count: drops.length }),
    ...listed(writer, lines),
    link(ATTENTION_PATH),
  ];
}

function weightsSection(writer: Writer, { weightFalls, mayReadHistory }: Facts): Paragraph {
  const { t, format, link, dayOf } = writer;
  if (weightFalls.length === 0) return [];
  const lines = weightFalls.map(({ hotels, was_rolled_back, ...note }) => {
    const line = t('digest.weights.line', {
      day: format.date(dayOf(note.at)),
      whoAndWhy: oneLine(wordWhoAndWhy(t, note)),
      count: hotels.length,
      points: -(hotels[0]?.points ?? 0),
    });
    return was_rolled_back ? `${line} ${t('weightWords.rolledBack')}` : line;
  });
  return [
    t('digest.weights.title'),
    ...listed(writer, lines),
    link(mayReadHistory ? WEIGHT_HISTORY_PATH : ATTENTION_PATH),
  ];
}

function silentSection(writer: Writer, { stale, blindSpots, warnings, totals }: Facts): Paragraph {
  const { t, format, link, dayOf } = writer;
  const { open_hotels, unscored, missing_sources, missing_agents } = blindSpots;
  const title = t('digest.silent.title');
  if (open_hotels === 0) return [title, t('digest.silent.noHotel')];
  if (totals.unwatched === 0) return [title, t('digest.silent.empty', { count: open_hotels })];

  const at = (hotels: { name: string }[], key: string, values = {}) =>
    t('digest.line', { name: t(key, { ...values, count: hotels.length }), text: namesOf(writer, hotels) });
  const lines = [
    ...stale.map(({ source, since, hotels }) =>
      at(hotels, 'digest.silent.stale', { source: t(`sources.${source}`), day: format.date(dayOf(since)) }),
    ),
    ...(unscored.length > 0 ? [at(unscored, 'attention.blindSpots.unscored')] : []),
    ...missing_sources.map(({ source, hotels }) =>
      at(hotels, 'attention.blindSpots.source', { source: t(`sources.${source}`) }),
    ),
    ...(missing_agents.length > 0 ? [at(missing_agents, 'digest.silent.agents')] : []),
    ...warnings.filter(({ hotel }) => hotel).map((warning) => wordWarning(writer, warning)),
  ];
  return [
    title,
    t('digest.silent.total', { count: totals.unwatched }),
    ...listed(writer, lines),
    link(ATTENTION_PATH),
  ];
}

function fixedSection(writer: Writer, { fixed, week, wholeFrom, totals, sight }: Facts): Paragraph {
  const { t, format, link } = writer;
  const title = t('digest.fixed.title', { first: format.day(week.first), last: format.day(week.last) });
  const history = wholeFrom > week.first ? t('digest.fixed.history', { day: format.date(wholeFrom) }) : null;
  if (totals.fixed === 0) {
    return [
      title,
      t(sight === 'watched' && !history ? 'digest.fixed.empty' : 'digest.fixed.noneSeen'),
      history,
    ];
  }
  const back = sumOf(fixed.map((hotel) => hotel.back));
  return [
    title,
    t('digest.fixed.total', { count: totals.fixed }),
    ...countsByHotel(writer, fixed),
    back > 0 ? t('digest.fixed.back', { count: back }) : null,
    history,
    link('/findings?status=closed'),
  ];
}

/** Bad news first, since a phone shows only the start of a subject. */
function subjectOf({ t }: Writer, { totals, sight }: Facts) {
  const parts = Object.entries(totals)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => t(`digest.subject.counts.${name}`, { count }));
  return t('digest.subject.text', {
    summary: parts.join(', ') || t(sight === 'watched' ? 'digest.subject.quiet' : 'digest.subject.blind'),
  });
}

const SECTIONS = [
  serverWarnings,
  urgentSection,
  overdueSection,
  worseSection,
  weightsSection,
  silentSection,
  fixedSection,
];

export function wordDigest(writer: Writer, digest: Digest): { subject: string; paragraphs: Paragraph[] } {
  const totals = totalsOf(digest);
  const facts = { ...digest, totals, sight: sightOf(digest, totals.unwatched) };
  return {
    subject: subjectOf(writer, facts),
    paragraphs: [
      [writer.t('digest.intro', { day: writer.format.date(digest.today) })],
      ...SECTIONS.map((section) => section(writer, facts)),
    ],
  };
}
