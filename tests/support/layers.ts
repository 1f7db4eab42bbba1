import path from 'node:path/posix';
import { syntaxNodes } from './syntax.ts';

/** Lowest first. A layer may import only those before it. */
const LAYERS = [
  'platform',
  'scoring',
  'api',
  'accounts',
  'engine',
  'connectors',
  'features',
  'outputs',
  'host',
];

/** The server files that a file imports, re-exports or augments, types and lazy imports included. */
function importsOf(file: string, source: string): string[] {
  return syntaxNodes(file, source)
    .map((node) => (node.type === 'TSModuleDeclaration' ? node.id : node.source)?.value)
    .filter((specifier) => /^(#server|\.\.?)\//.test(specifier))
    .map((specifier) =>
      specifier.startsWith('#') ? `/${specifier.slice(1)}` : path.join(path.dirname(file), specifier),
    )
    .filter((target) => target.startsWith('/server/'));
}

/** A file's layer, and its part: the folder that it is in, or the file itself if it lies loose in the layer. */
function placeOf(file: string) {
  const [layer, part] = file.replace('/server/', '').split('/');
  return { layer, part: `${layer}/${part}` };
}

function cyclesOf(graph: Map<string, Set<string>>): string[] {
  const cycles: string[] = [];
  const finished = new Set<string>();
  function visit(part: string, trail: string[]) {
    if (trail.includes(part)) cycles.push([...trail.slice(trail.indexOf(part)), part].join(' → '));
    else if (!finished.has(part)) {
      for (const next of graph.get(part) ?? []) visit(next, [...trail, part]);
      finished.add(part);
    }
  }
  for (const part of graph.keys()) visit(part, []);
  return cycles;
}

/** What breaks the layering, given each file's source by its path from `/server/`. */
export function layerFaults(sources: Record<string, string>): string[] {
  const faults: string[] = [];
  const withinLayers = new Map<string, Set<string>>();
  for (const [file, source] of Object.entries(sources)) {
    const from = placeOf(file);
    if (!LAYERS.includes(from.layer)) faults.push(`${file} is in no layer`);

    for (const target of importsOf(file, source)) {
      const to = placeOf(target);
      if (LAYERS.indexOf(to.layer) > LAYERS.indexOf(from.layer))
        faults.push(`${file} imports upward: ${target}`);
      if (to.layer === from.layer && to.part !== from.part) {
        withinLayers.set(from.part, new Set(withinLayers.get(from.part)).add(to.part));
      }
    }
  }
  return [...faults, ...cyclesOf(withinLayers).map((cycle) => `cycle: ${cycle}`)];
}
