import { distance } from 'fastest-levenshtein';

export interface NamedHotel {
  name: string;
  code: string;
}

const GUEST_WORDS = new Set(['guest', 'guests', 'invite', 'invites', 'visitor', 'visitors', 'visiteurs']);

/** Stop words: they say what kind of thing a site or hotel is, not which one. */
const STOP_WORDS = new Set(
  `hotel hotels the and of le la les l de du des d et
   site fw fg fgt firewall fortigate network reseau lan wifi staff office`.split(/\s+/),
);

/** In shorter words, one letter is often the whole difference between two places. */
const SHORTEST_MISSPELT_WORD = 6;
const SHORTEST_CODE = 3;

function wordsOf(name: string): string[] {
  const plain = name
    .normalize('NFD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/['’]s\b/gi, 's');
  return plain.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

const isNumber = (word: string) => /^\p{N}/u.test(word);

function distinctiveWords(words: string[]): string[] {
  const uncommon = words.filter((word) => !STOP_WORDS.has(word));
  return (uncommon.length > 0 ? uncommon : words).map((word) => word.replace(/^0+(?=\d)/, ''));
}

const areAlike = (first: string, second: string) =>
  first === second ||
  (Math.min(first.length, second.length) >= SHORTEST_MISSPELT_WORD &&
    !isNumber(first) &&
    distance(first, second) === 1);

/** How strongly a site's words point to a hotel's: 0 for not at all, and more for each word that they share. */
function similarity(site: string[], hotel: string[]): number {
  const runTogether = hotel.join('');
  if (hotel.length === 0) return 0;
  if (site.includes(runTogether) || site.join('') === runTogether) return 2 * hotel.length + 1;

  const found = hotel.filter((word) => site.some((other) => areAlike(word, other)));
  const exactness = found.filter((word) => site.includes(word)).length / hotel.length;
  if (found.length === hotel.length) return 2 * found.length + exactness;

  // A partial match counts only if the site's name has no other words, except a device number.
  const saysMore = site.some(
    (word) =>
      !found.some((other) => areAlike(word, other)) &&
      !GUEST_WORDS.has(word) &&
      (!isNumber(word) || hotel.some(isNumber)),
  );
  const isEnough = 2 * found.length >= hotel.length && !found.every(isNumber);
  return isEnough && !saysMore ? 2 * found.length - 1 : 0;
}

function holdsCode(siteWords: string[], code: string[]): boolean {
  if (code.join('').length < SHORTEST_CODE || code.every((word) => STOP_WORDS.has(word))) return false;
  return ` ${siteWords.join(' ')} `.includes(` ${code.join(' ')} `);
}

/** Finds the hotel that a site's name stands for, by name or else by code. Where two fit equally, neither does. */
export function hotelMatcher<Hotel extends NamedHotel>(hotels: Hotel[]) {
  const known = hotels.map((hotel) => ({
    hotel,
    name: distinctiveWords(wordsOf(hotel.name)),
    code: wordsOf(hotel.code),
  }));

  return (siteName: string): { hotel: Hotel; isGuest: boolean } | undefined => {
    const words = wordsOf(siteName);
    const site = distinctiveWords(words);
    const [best, next] = known
      .map((entry) => ({
        ...entry,
        rank: similarity(site, entry.name) + (holdsCode(words, entry.code) ? 0.5 : 0),
      }))
      .filter(({ rank }) => rank > 0)
      .toSorted((first, second) => second.rank - first.rank);
    if (!best || best.rank === next?.rank) return undefined;
    return {
      hotel: best.hotel,
      isGuest: words.some((word) => GUEST_WORDS.has(word) && !best.name.includes(word)),
    };
  };
}
