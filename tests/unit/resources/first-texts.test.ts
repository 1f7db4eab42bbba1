import path from 'node:path/posix';
import { expect, test } from 'vitest';
import { FIRST_FILES } from '#resources/locales/en-first.ts';
import { syntaxNodes } from '#tests/support/syntax.ts';
import { leavesOf, matcherOf, PLURAL_SUFFIX } from '#tests/support/translation-faults.ts';
import { translationUses } from '#tests/support/translation-uses.ts';

const sources = import.meta.glob('/{contract,renderer}/**/*.{ts,tsx}', {
  eager: true,
  query: '?raw',
  import: 'default',
});
const english = import.meta.glob('/resources/locales/en/*.json', { eager: true, import: 'default' });

const isRoutes = (file: string) => file.endsWith('/routes.tsx');

/** Every file that can run before a later screen has been opened. */
function firstScreensCode() {
  const files = new Set(['/renderer/main.tsx', ...Object.keys(sources).filter(isRoutes)]);
  for (const file of files) {
    // Such a file loads the rest of the English along with whatever it imports later.
    const leadsToLaterScreens = isRoutes(file)
      ? !sources[file].includes('isFirstScreen')
      : sources[file].includes('import { loadRestOfEnglish }');
    for (const { type, source, importKind } of syntaxNodes(file, sources[file])) {
      if (!source?.value || importKind === 'type' || (type === 'ImportExpression' && leadsToLaterScreens))
        continue;
      const target = source.value.replace(/^#/, '/');
      const imported = path.resolve(path.dirname(file), target);
      if (sources[imported]) files.add(imported);
    }
  }
  // It labels the fields of every form, but only that of a form which is open is asked for.
  files.delete('/renderer/shared/api/field-labels.ts');
  return [...files];
}

test('the app starts with exactly the English files that its first screens use', () => {
  const uses = firstScreensCode().flatMap((file) => {
    const { asked, mentioned } = translationUses(file, sources[file]);
    // A server's problem comes with its English text.
    return mentioned.filter((key) => !key.startsWith('problems.') || asked.includes(key));
  });
  const nested = Object.values(FIRST_FILES).flatMap(
    (file) => JSON.stringify(file).match(/(?<=\$t\()[\w.-]+/g) ?? [],
  );
  const matchers = [...new Set([...uses, ...nested])].filter((use) => use.includes('.')).map(matcherOf);
  const isUsed = ([key]) => matchers.some((matcher) => matcher.test(key.replace(PLURAL_SUFFIX, '')));
  const needed = Object.keys(english).filter((file) => leavesOf(english[file]).some(isUsed));

  const nameOf = (file: string) => path.basename(file);
  expect(Object.keys(FIRST_FILES).map(nameOf).toSorted()).toEqual(needed.map(nameOf).toSorted());
});
