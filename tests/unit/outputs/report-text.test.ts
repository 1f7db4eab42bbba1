import { expect, test } from 'vitest';
import { reportFileName } from '#contract/calls/reports.ts';
import { isolate, leftToRight } from '#server/outputs/reports/pdf/runs.ts';
import { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { Typesetter } from '#server/outputs/reports/pdf/typesetter.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { textOf } from '#tests/support/pdf.ts';

const newSheet = () => new Sheet('en', new Date(0), translator);
const typesetter = new Typesetter(newSheet().doc);
const set = (text: string, width?: number, lines?: number) => typesetter.set(text, {}, width, lines);
const runsOf = (text: string) => set(text).flatMap(({ runs }) => runs);
/** Each line's characters, from left to right. */
const shown = (...args: Parameters<typeof set>) =>
  set(...args).map(({ runs }) => runs.map(({ text }) => text).join(''));
const widthOf = (text: string) => set(text)[0].width;
const rtl = (text: string) => Array.from(text).toReversed().join('');
const familiesOf = (text: string) => [
  ...new Set(runsOf(text).map(({ font }) => font.postscriptName?.replace(/(-\d+)?-regular$/i, ''))),
];

function print(...texts: string[]) {
  const sheet = newSheet();
  for (const bold of [false, true]) for (const text of texts) sheet.paragraph(text, { bold });
  return sheet.finish('Names');
}
const fontsIn = (pdf: Uint8Array) => [
  ...new Set(
    Buffer.from(pdf)
      .toString('latin1')
      .match(/(?<=\/FontName \/\w{6}\+)\S+/g),
  ),
];

test.each([
  '上海外滩饭店',
  '臺北圓山會館',
  '京都さくらホテル 2号館',
  '서울 한강 호텔',
  'โรงแรมป่าตอง ที่ภูเก็ต',
  'فندق الإمارات',
])('%s is in the PDF, and can be searched for', async (name) => {
  expect(await textOf(await print(name))).toBe(`${name} ${name}`);
});

test('a PDF holds only the fonts that its text needs, in each weight', async () => {
  expect(fontsIn(await print('Hôtel Москва'))).toEqual(['Inter-Regular', 'Inter-SemiBold']);
  expect(fontsIn(await print('ไทย'))).toEqual(['noto-sans-thai-thai-regular', 'noto-sans-thai-thai-bold']);
});

test('Han characters take the forms of the script beside them', () => {
  expect(familiesOf('直海')).toEqual(['noto-sans-sc']);
  expect(familiesOf('直海ホテル')).toEqual(['noto-sans-jp']);
  expect(familiesOf('直海호텔')).toEqual(['noto-sans-kr']);
});

test('what no font has is a box, and a character that would reverse the text is dropped', () => {
  expect(shown('Inn \u{1f9ed} मह')).toEqual(['Inn □ □□']);
  expect(shown('a\u202ebc\nd')).toEqual(['abc d']);
});

test('Arabic letters join, except across a non-joiner, and Arabic digits keep their order', () => {
  const glyphsOf = (text: string) =>
    runsOf(text).flatMap(({ font, text }) => font.layout(text).glyphs.map(({ id }) => id));
  const [alone] = glyphsOf('ه');
  expect(new Set([alone, ...glyphsOf('ههه')]).size).toBe(4);
  expect(glyphsOf('ه\u200cه')).toEqual([alone, alone]);
  expect(glyphsOf('١٢')).toEqual([...glyphsOf('١'), ...glyphsOf('٢')]);
});

test.each([
  ['فندق النخيل 24', `24 ${rtl('فندق النخيل')}`],
  ['فندق Palm Court (دبي)', `(${rtl('دبي')}) Palm Court ${rtl('فندق')}`],
  ['Palm فندق النخيل Inn', `Palm ${rtl('فندق النخيل')} Inn`],
  [`${isolate('دبي')}, ${isolate('جدة')} and 2 more`, `${rtl('دبي')}, ${rtl('جدة')} and 2 more`],
  [leftToRight('“دبي” is on'), `“${rtl('دبي')}” is on`],
])('%s lies on the page in the order in which it is read', (text, order) => {
  expect(shown(text)).toEqual([order]);
});

test('lines break by the widths of the fonts that print them, where each script allows', () => {
  expect(widthOf('東京')).toBe(18);
  expect(shown('東京大阪、京都', 4 * 9)).toEqual(['東京大', '阪、京都']);
  expect(shown('โรงแรมกรุงเทพ', widthOf('โรงแรมกรุ'))).toEqual(['โรงแรม', 'กรุงเทพ']);
  expect(shown('فندق النخيل Palm 2', widthOf('فندق النخيل') + 1)).toEqual([rtl('فندق النخيل'), 'Palm 2']);
  expect(shown('0000000', widthOf('000'))).toEqual(['000', '000', '0']);
});

test('text is cut at the end that is read last, and never inside a character', () => {
  expect(shown('東京大阪京都', widthOf('東京大…'), 1)).toEqual(['東京大…']);
  expect(shown('ที่ที่ที่ที่ที่ที่', widthOf('ที่ที่…'), 1)).toEqual(['ที่ที่…']);
  expect(shown('دار الورد والنخيل', widthOf('دار الورد…') + 1, 1)).toEqual([`…${rtl('دار الورد')}`]);
});

test('a file name keeps the vowels and tone marks of its script', () => {
  expect(reportFileName({ year: 2026, month: 5 }, 'HKT-ภูเก็ต/東京')).toBe('report-HKT-ภูเก็ต_東京-2026-05.pdf');
});
