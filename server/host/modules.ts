import type { Module } from '#server/engine/module.ts';
import type { Settings } from '#server/platform/settings/settings.ts';

const found = import.meta.glob<Module>('../*/*/module.ts', {
  eager: true,
  import: 'default',
});

export const modulesFor = (settings: Settings): Module[] =>
  Object.values(found).filter((module) => module.isEnabled?.(settings) ?? true);

export const featuresOf = (modules: Module[], settings: Settings): string[] =>
  modules
    .flatMap(({ features = [] }) => (Array.isArray(features) ? features : features(settings)))
    .toSorted();
