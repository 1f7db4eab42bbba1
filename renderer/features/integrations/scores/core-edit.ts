import { t } from 'i18next';
import { coreCalls, type CoreConfiguration } from '#contract/calls/weights.ts';
import type { Axis, BuiltInSource } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import type { Edit } from '#renderer/shared/api/use-edit.ts';
import type { SentReason } from '#renderer/shared/weights/weight-reason.tsx';

export type AxisValues = Record<Axis, number>;
export type ScoringWeight = Pick<CoreConfiguration, 'api_scoring_weight'>;

async function readCore(source: BuiltInSource): Promise<CoreConfiguration> {
  const { api_scoring_weight, scores_weights, version } = await send(coreCalls(source).get).catch(
    (error: unknown) => {
      throw new Error(`${t('scoreEdit.unreadable')}. ${wordError(error)}`, { cause: error });
    },
  );
  if (!scores_weights) throw new Error(t('scoreEdit.unreadable'));
  return { api_scoring_weight, scores_weights, version };
}

/** `editOver` makes the edit from the current values. One without `expected` goes inside the whole configuration. */
export async function saveCategory(
  source: BuiltInSource,
  category: string,
  editOver: (current: AxisValues) => Edit<AxisValues>,
  why: SentReason,
): Promise<void> {
  const core = await readCore(source);
  const entries = core.scores_weights.scores_weight;
  const current = entries.find((entry) => entry.category.toLowerCase() === category.toLowerCase());
  if (!current) throw new Error(t('problems.unknown_category', { category }));

  const { awareness, compliance, experience } = current;
  const edit = { category, ...editOver({ awareness, compliance, experience }) };
  const body = edit.expected
    ? { scores_weights: { scores_weight: [edit] } }
    : {
        ...core,
        scores_weights: { scores_weight: entries.map((entry) => (entry === current ? edit : entry)) },
      };
  await send(coreCalls(source).update, { body: { ...body, ...why } });
}

export async function saveScoringWeight(
  source: BuiltInSource,
  editOver: (current: ScoringWeight) => Edit<ScoringWeight>,
  why: SentReason,
): Promise<void> {
  const core = await readCore(source);
  const edit = editOver({ api_scoring_weight: core.api_scoring_weight });
  await send(coreCalls(source).update, { body: { ...(!edit.expected && core), ...edit, ...why } });
}
