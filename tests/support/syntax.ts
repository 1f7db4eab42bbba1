import { parseAst } from 'vite';

function* nodesOf(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* nodesOf(child);
}

/** Every node of a TypeScript file's syntax tree. */
export const syntaxNodes = (path: string, source: string) => [
  ...nodesOf(parseAst(source, { lang: path.endsWith('.tsx') ? 'tsx' : 'ts' })),
];
