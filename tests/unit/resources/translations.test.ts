import { describe, expect, test } from 'vitest';
import { translationFaults } from '#tests/support/translation-faults.ts';

test('English and French are complete, and hold exactly what the code uses', () => {
  const en = import.meta.glob('/resources/locales/en/*.json', {
    eager: true,
    query: '?raw',
    import: 'default',
  });
  const fr = import.meta.glob('/resources/locales/fr/*.json', {
    eager: true,
    query: '?raw',
    import: 'default',
  });
  const sources = import.meta.glob('/{contract,main,renderer,server}/**/*.{ts,tsx}', {
    eager: true,
    query: '?raw',
    import: 'default',
  });

  expect(Object.keys(en)).toContain('/resources/locales/en/shell.json');
  expect(translationFaults({ en, fr, sources })).toEqual([]);
});

describe('the check itself', () => {
  const words = {
    page: { title: 'Hello {{name}}', rooms_one: 'One room', rooms_other: '{{count}} rooms' },
    kinds: { inn: 'Inn', resort: 'Resort' },
    problems: { too_many: 'Too many', gone: 'Gone' },
  };
  const code = `
    const title = <h1>{t('page.title', { name })} {t('page.rooms', { count })} {t(\`kinds.\${kind}\`)}</h1>;
    const worded = t(\`problems.\${code}\`);
    throw isFull ? new Refusal(429, 'too_many') : new Failure('gone');`;

  const faultsWith = ({ en = {}, fr = en, moreCode = '', secondFile = {} }) => {
    const filesOf = (change) => ({
      'a.json': JSON.stringify({ ...words, ...change }),
      'b.json': JSON.stringify(secondFile),
    });
    return translationFaults({ en: filesOf(en), fr: filesOf(fr), sources: { 'x.tsx': code + moreCode } });
  };

  test('passes a sound project', () => {
    expect(faultsWith({})).toEqual([]);
  });

  test.each([
    ['fr: kinds.resort is missing', { fr: { kinds: { inn: 'Auberge' } } }],
    ['en: kinds.spa is missing', { fr: { kinds: { ...words.kinds, spa: 'Spa' } } }],
    ['fr: kinds.inn is empty', { fr: { kinds: { ...words.kinds, inn: ' ' } } }],
    ['page.title differs in its placeholders', { fr: { page: { ...words.page, title: 'Bonjour {{nom}}' } } }],
    ['fr: page.rooms needs both _one and _other', { fr: { page: { ...words.page, rooms_one: undefined } } }],
    ['en: kinds.inn is in both a.json and b.json', { secondFile: { kinds: { inn: 'Inn' } } }],
    ['page.footer is not used', { en: { page: { ...words.page, footer: 'Bye' } } }],
    [
      'page.footer is not used',
      { en: { page: { ...words.page, footer: 'Bye' } }, moreCode: "// t('page.footer')" },
    ],
    ['problems.lost is not used', { en: { problems: { ...words.problems, lost: 'Lost' } } }],
    ['x.tsx: page.tilte is not defined', { moreCode: "t(isLong ? 'page.title' : 'page.tilte')" }],
    ['x.tsx: sorts.* is not defined', { moreCode: 't(`sorts.${sort}`)' }],
    ['x.tsx: problems.locked is not defined', { moreCode: "new Refusal(403, 'locked')" }],
    ['x.tsx: problems.broken is not defined', { moreCode: "new Failure('broken', { name })" }],
    ['x.tsx: problems.late is not defined', { moreCode: "describeProblem('late')" }],
  ])('finds "%s"', (fault, change) => {
    expect(faultsWith(change)).toContain(fault);
  });
});
