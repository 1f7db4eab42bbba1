import type { Module } from './module.ts';
import type { Settings } from './settings/settings.ts';

const found = import.meta.glob<Module>(['./*/module.ts', './connectors/*/module.ts'], {
  eager: true,
  import: 'default',
});

export const modulesFor = (settings: Settings): Module[] =>
  Object.values(found).filter((module) => module.isEnabled?.(settings) ?? true);

export const featuresOf = (modules: Module[], settings: Settings): string[] =>
  modules
    .flatMap(({ features = [] }) => (Array.isArray(features) ? features : features(settings)))
    .toSorted();
