import { syntaxNodes } from './syntax.ts';

const TRANSLATES = /^(t|translate)$/;
/** `Refusal`, `Failure` and its subclasses, `describeProblem` and the hosts' equivalents. */
const RAISES = /^(Refusal|\w*Failure|(describe|host)Problem)$/;
const CODE = /^[a-z*][a-z\d_*]*$/;

/** The texts that an expression can have, with `*` for what a template fills in. */
function textsOf(node): string[] {
  switch (node?.type) {
    case 'Literal':
      return typeof node.value === 'string' ? [node.value] : [];
    case 'TemplateLiteral':
      return [node.quasis.map((part) => part.value.cooked).join('*')];
    case 'ConditionalExpression':
      return [...textsOf(node.consequent), ...textsOf(node.alternate)];
    case 'LogicalExpression':
      return [...textsOf(node.left), ...textsOf(node.right)];
    default:
      return [];
  }
}

function keysAskedBy(node): string[] {
  if (node.type === 'JSXAttribute' && node.name.name === 'i18nKey') {
    return textsOf(node.value.expression ?? node.value);
  }
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return [];
  const name = node.callee.name ?? node.callee.property?.name ?? '';
  if (TRANSLATES.test(name) || node.callee.callee?.name === 'translator') return textsOf(node.arguments[0]);
  if (!RAISES.test(name)) return [];
  const codes = textsOf(node.arguments[name === 'Refusal' ? 1 : 0]).filter((text) => CODE.test(text));
  return codes.map((code) => `problems.${code}`);
}

/**
 * `asked` are the keys that a source file translates or raises, which must exist. `mentioned` adds every other
 * string in it, since a key or a problem's code may reach its use through a table or a parameter.
 */
export function translationUses(path: string, source: string) {
  const nodes = syntaxNodes(path, source);
  const asked = nodes.flatMap(keysAskedBy);
  const strings = nodes.filter(({ type }) => type.endsWith('Literal')).flatMap(textsOf);
  const codes = strings.filter((text) => !text.includes('*')).map((code) => `problems.${code}`);
  // Without a literal prefix of its own, a template would excuse keys that nothing uses.
  const isSpecific = (text: string) => !text.includes('*') || (/^\w+\./.test(text) && text !== 'problems.*');
  return { asked, mentioned: [...asked, ...strings, ...codes].filter(isSpecific) };
}
