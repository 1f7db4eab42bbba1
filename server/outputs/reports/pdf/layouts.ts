import type { Font, GlyphRun } from 'fontkit';

const NUMBER = /^[+\-−]?\d[\d.,\u202f]*[\s%]*$/;
const COMBINING_MARK = /\p{Mark}/u;
const MOST_WORDS = 4000;

/** A run of its own, since pdfkit scales the positions that it is given. */
function joined(first: GlyphRun, ...rest: GlyphRun[]): GlyphRun {
  const runs = [first, ...rest];
  return Object.assign(Object.create(first) as GlyphRun, {
    glyphs: runs.flatMap(({ glyphs }) => glyphs),
    positions: runs.flatMap(({ positions }) => positions.map((position) => ({ ...position }))),
  });
}

/**
 * Gives the font a layout that outlasts a report, since shaping words is most of the time that one takes. Numbers
 * get digits of one width, so they can be put together from their characters. A name's "->" must not turn into an
 * arrow. Features are set here because pdfkit caches nothing when it passes them itself.
 */
export function rememberLayouts(font: Font): void {
  const layout = font.layout.bind(font);
  function shaper(tnum: boolean) {
    const known = new Map<string, GlyphRun>();
    return (text: string) => {
      if (known.size >= MOST_WORDS) known.clear();
      // The tables that place accents are slow to parse, and a letter such as "é" needs none.
      const mark = COMBINING_MARK.test(text);
      const run = known.get(text) ?? layout(text, { calt: false, tnum, mark, mkmk: mark });
      known.set(text, run);
      return run;
    };
  }

  const [shapeWord, shapeFigure] = [shaper(false), shaper(true)];
  font.layout = (word) =>
    NUMBER.test(word)
      ? joined(shapeFigure(word.charAt(0)), ...word.slice(1).split('').map(shapeFigure))
      : joined(shapeWord(word));
}
