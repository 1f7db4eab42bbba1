import { extractText } from 'unpdf';

/** The text of each page, with every run of white space as one plain space. */
export async function pagesOf(pdf: Uint8Array): Promise<string[]> {
  const { text } = await extractText(new Uint8Array(pdf));
  return text.map((page) => page.replaceAll(/\s+/g, ' '));
}

export const textOf = async (pdf: Uint8Array) => (await pagesOf(pdf)).join(' ');
