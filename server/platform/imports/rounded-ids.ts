/** A spreadsheet keeps this many digits of a number. */
const KEPT_DIGITS = 15;
/** With fewer, the zeros could well be chance. */
const TELLING_ZEROS = 3;

/** As a spreadsheet shows a long number, and as one in an .xlsx cell is read. `12e34` may be a real id. */
const WITH_EXPONENT = /^\d(?:[.,]\d+e\+?|e\+)\d+$/i;

const isLongNumber = (id: string) => id.length > KEPT_DIGITS && /^\d+$/.test(id);

/**
 * Makes the test for an id that a spreadsheet has rounded, so that it may now be another row's too. A cell
 * formatted as a number shows zeros for the lost digits, so a file's long ids are judged together.
 */
export function roundedIdTest(ids: string[]): (id: string) => boolean {
  const long = [...new Set(ids)].filter(isLongNumber);
  const tails = long.map((id) => id.slice(KEPT_DIGITS)).join('');
  // Ids made of a time in milliseconds end in zeros too, but theirs begin earlier.
  const usesKeptDigits = long.some((id) => id.slice(KEPT_DIGITS - 2, KEPT_DIGITS) !== '00');
  const isZeroed = tails.length >= TELLING_ZEROS && !/[1-9]/.test(tails) && usesKeptDigits;
  return (id) => WITH_EXPONENT.test(id) || (isZeroed && isLongNumber(id));
}
