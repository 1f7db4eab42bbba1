import type { Tags } from '#contract/tags.ts';

export interface DemoHotel {
  /** From 1. The ids of its things at each vendor derive from it. */
  number: number;
  code: string;
  name: string;
  town: string;
  address: string;
  color: string;
  computers: number;
  /** How much is left undone there, from 0 (nothing) to 1 (most things). */
  neglect: number;
  /** What its neglect was before it began to change, some months ago. */
  formerNeglect?: number;
}

const COLORS = ['#1971c2', '#0c8599', '#6741d9', '#9c36b5', '#c2255c', '#3b5bdb', '#087f5b', '#a8570c'];

type Row = [code: string, name: string, town: string, computers: number, neglect: number, former?: number];

const ROWS: Row[] = [
  ['ALD', 'Alderwick Grand', 'Alderwick', 168, 0.09],
  ['AMB', 'Amberlight Suites', 'Port Amberlight', 54, 0.24],
  ['BEL', 'Hôtel Belle-Étoile', 'Sainte-Chimère', 72, 0.11],
  ['BRA', 'Bramblecombe Manor', 'Bramblecombe', 21, 0.45],
  ['CIN', 'Cinderbay Resort', 'Cinderbay', 131, 0.52],
  ['COP', 'Copperkettle Inn', 'Little Kettling', 14, 0.16],
  ['DRI', 'Driftmoor Lodge', 'Driftmoor', 33, 0.88],
  ['ELM', 'Elmshadow House', 'Elmshadow', 27, 0.33],
  ['FAB', 'The Fablegate', 'Fablegate', 96, 0.1],
  ['FOX', 'Foxglove Quay', 'Foxglove Sands', 61, 0.17, 0.85],
  ['GLI', 'Glimmerlake Spa', 'Glimmerlake', 48, 0.21],
  ['HAL', 'Halfmoon Harbour', 'Halfmoon Haven', 83, 0.38],
  ['INK', 'Inkwell Boutique', 'Old Inkwell', 18, 0.62],
  ['JUN', 'Juniper Heights', 'Juniper Fell', 42, 0.08],
  ['KIT', 'Kitewind Airport Hotel', 'Kitewind', 112, 0.66, 0.25],
  ['LAN', 'Lanternside Palace', 'Lanternside', 204, 0.27],
  ['MIR', 'Mirador del Cuento', 'Villacuento', 66, 0.42],
  ['NIM', 'Nimbus Tower', 'Nimbus City', 147, 0.19],
  ['OTT', "Otter's Rest", 'Otterling', 12, 0.3],
  ['PEB', 'Pebblewhistle Beach Club', 'Pebblewhistle', 58, 0.76],
  ['QUI', 'Quillhaven Residences', 'Quillhaven', 37, 0.28],
  ['SAF', 'Saffron Courtyard', 'Saffron Mirage', 45, 0.14],
  ['THI', 'Thistledown Park', 'Thistledown', 76, 0.56],
  ['WOL', 'Wolkenstern Chalet', 'Wolkenstern', 29, 0.35],
];

const hotelOf = ([code, name, town, computers, neglect, formerNeglect]: Row, number: number): DemoHotel => ({
  number,
  code,
  name,
  town,
  address: `${number} Example Street, ${town}`,
  color: COLORS[number % COLORS.length] ?? '',
  computers,
  neglect,
  formerNeglect,
});

export const DEMO_HOTELS = ROWS.map((row, index) => hotelOf(row, index + 1));

/** The group has just bought it, and no vendor knows it yet. */
export const UNMONITORED_HOTEL = hotelOf(['ZEP', 'Zephyr Wharf', 'Zephyr Quays', 40, 0.5], ROWS.length + 1);

const CODES_BY_TAG = {
  Region: {
    Seaboard: 'ALD CIN FOX HAL MIR PEB',
    Highlands: 'BRA DRI ELM JUN THI WOL',
    Lakelands: 'AMB COP GLI OTT QUI SAF',
    Capital: 'BEL FAB INK KIT LAN NIM ZEP',
  },
  Brand: {
    Grandeur: 'ALD BEL CIN FAB HAL LAN NIM THI',
    Wayfarer: 'AMB FOX INK JUN KIT MIR QUI SAF ZEP',
    Hideaway: 'BRA COP DRI ELM GLI OTT PEB WOL',
  },
};

export const SEABOARD = 'Region:Seaboard';

export const tagsOf = ({ code }: DemoHotel): Tags =>
  Object.fromEntries(
    Object.entries(CODES_BY_TAG).flatMap(([name, values]) =>
      Object.entries(values).flatMap(([value, codes]) => (codes.includes(code) ? [[name, value]] : [])),
    ),
  );

/** Places that only the vendors know. Their sites wait to be linked to the hotel with the similar name. */
export const UNLINKED_ANNEXES = [
  hotelOf(['ALX', 'Alderwick Grand Annex', 'Alderwick', 9, 0.5], 101),
  hotelOf(['GLX', 'Glimmerlake Spa Pavilion', 'Glimmerlake', 6, 0.3], 102),
];

/** The codes of the hotels that each show off one situation. */
export const FEATURED = {
  /** It has improved a lot, and the demo's manager runs it. */
  recovering: 'FOX',
  /** It has live ransomware. */
  capped: 'CIN',
  /** Its firewall has stopped logging. */
  stale: 'MIR',
  /** Its applications are not scanned, so their risk is not measured. */
  unscanned: 'WOL',
  /** One of its computers called a botnet the day before the demo was opened. */
  botnet: 'DRI',
  /** It is closed for the season. */
  closed: 'BRA',
  /** Some of its computers have no agent. */
  missingAgents: 'THI',
  /** The training tool's export no longer lists it. */
  staleTraining: 'INK',
  /** Its staff are not in the training tool. */
  untrained: 'OTT',
  withGuestNetwork: 'LAN',
};

/** Its traffic is very bad, but a guest network is not scored. */
export const GUEST_NETWORK = hotelOf(['LAG', 'Lanternside Palace Guest Wi-Fi', 'Lanternside', 600, 1], 103);
