/** In milliseconds, but for a share, for megabytes of memory, and where the name has a unit. */
const USUAL_TARGETS = {
  call: 15,
  groupExplanation: 30,
  groupExplanationKb: 50,
  findings: 30,
  hotels: 30,
  fixList: 20,
  plan: 100,
  callInSync: 100,
  shareOfSelectOne: 1 / 4,
  paint: 300,
  interaction: 100,
  sync: 10_000,
  rescoring: 300,
  hotelReport: 300,
  groupReport: 300,
  memory: 250,
  launch: 1200,
  incidentImport: 4000,
  /** The longest wait of another call during a sync or an import. */
  wait: 300,
  hotelDayBytes: 500,
};

export type Target = keyof typeof USUAL_TARGETS;

export interface Group {
  title: string;
  hotels: number;
  /** Of daily records and DNS traffic. */
  historyDays: number;
  logDays: number;
  logLines: number;
  spells: number;
  isEmbedded?: true;
  targets: Partial<typeof USUAL_TARGETS>;
}

/** Just within the time after which logs and events expire. */
export const EVENT_DAYS = 170;

const USUAL = {
  hotels: 150,
  historyDays: 3 * 365,
  logDays: EVENT_DAYS,
  logLines: 1_000_000,
  spells: 300_000,
};

export const GROUPS: Record<string, Group> = {
  usual: { title: 'The usual group, on PostgreSQL', ...USUAL, targets: USUAL_TARGETS },
  embedded: {
    title: 'The usual group, embedded',
    ...USUAL,
    isEmbedded: true,
    targets: { ...USUAL_TARGETS, call: 40, callInSync: 250, memory: undefined },
  },
  'ten-times': {
    title: 'Ten times the usual group, on PostgreSQL',
    ...USUAL,
    hotels: 10 * USUAL.hotels,
    logLines: 10 * USUAL.logLines,
    spells: 10 * USUAL.spells,
    targets: {
      ...USUAL_TARGETS,
      call: 50,
      groupExplanation: undefined,
      groupExplanationKb: undefined,
      findings: 150,
      hotels: 150,
      callInSync: 250,
      shareOfSelectOne: 1 / 6,
      paint: 500,
      // It follows from the usual group's time in the same run.
      sync: undefined,
      rescoring: 2000,
      groupReport: 1000,
      memory: 400,
    },
  },
};

/** Hotels looks 90 days back, and scores and findings 30. */
const SHORT = { historyDays: 100, logDays: 34 };

/** The same hotels, machines and ledger, with only the recent daily records and logs, which is far quicker to build. */
export const shortened = (group: Group): Group => ({
  ...group,
  ...SHORT,
  title: `${group.title}, with ${SHORT.historyDays} days of records`,
  logLines: (group.logLines * SHORT.logDays) / group.logDays,
});

export const AGENTS_PER_HOTEL = 60;

/** One hotel is far larger, and as neglected as any, to time plans on. */
export const LARGE_HOTEL = { number: 149, agents: 400 };

export const ADMIN_EMAIL = 'admin@example.com';

/** Hotels are numbered from 1, and the number is also the id. */
export const codeOf = (hotel: number) => `H${String(hotel).padStart(4, '0')}`;

const KINDS = ['Grand Hotel', 'Hôtel', 'Lodge', 'Resort', 'Inn', 'Suites', 'Palace'];
const PLACES = ['Amberfield', 'Brightmoor', 'Cinderbay', 'Duskwater', 'Elmhollow', 'Foxglen', 'Gullrock'];

export const nameOf = (hotel: number) =>
  `${PLACES[hotel % 7]} ${KINDS[Math.floor(hotel / 7) % 7]} ${codeOf(hotel).slice(1)}`;

export const REGIONS = [
  'North',
  'South',
  'East',
  'West',
  'Coast',
  'Lakes',
  'Hills',
  'Isles',
  'Capital',
  'Delta',
];
const BRANDS = ['Harbour', 'Summit', 'Meadow', 'Urban'];

export const tagsOf = (hotel: number) => ({
  Region: REGIONS[hotel % REGIONS.length],
  Brand: BRANDS[Math.floor(hotel / 3) % BRANDS.length],
});

export const statusOf = (hotel: number) => (hotel % 40 === 0 ? 'closed' : 'open');

export const hotelsOf = ({ hotels }: Pick<Group, 'hotels'>) =>
  Array.from({ length: hotels }, (_, index) => index + 1);

/** Goes through every hotel before it repeats one, in no order that an index has. */
export const nthHotel = ({ hotels }: Group, nth: number) => ((nth * 67) % hotels) + 1;
