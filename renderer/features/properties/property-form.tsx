import { Group, NumberInput, SimpleGrid, Stack, Switch, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import {
  createProperty,
  LONGEST_CODE,
  MOST_MACHINES,
  type Property,
  propertyFields,
  type PropertyFields,
  updateProperty,
} from '#contract/calls/properties.ts';
import { HEX_COLOR_PATTERN } from '#contract/fields.ts';
import { tagList } from '#contract/tags.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { describeTags } from '#renderer/shared/hotels/tag-words.ts';
import { colors } from '#renderer/shared/theme/colors.ts';
import { toast } from '#renderer/shared/toast.tsx';
import { ColorField } from './color-field.tsx';
import { savePicture } from './picture.ts';
import { PictureField } from './picture-field.tsx';
import { StatusField } from './status-field.tsx';
import { nameFault, rowsOf, tagsOf } from './tag-rows.ts';
import { TagsField } from './tags-field.tsx';
import { usePictureChoice } from './use-picture-choice.ts';
import { useReadProperty } from './use-read-property.ts';

const draftOf = (property?: Property) => ({
  code: property?.code ?? '',
  name: property?.name ?? '',
  color: property?.color ?? colors.accent[7],
  address: property?.address ?? '',
  is_visible: property?.is_visible ?? true,
  tags: rowsOf(property?.tags),
  status: property?.status ?? 'open',
  expected_machines: property?.expected_machines ?? null,
});

/** Only what the server has: a plain v1 one is sent nothing new. */
const fieldsOf = (
  draft: ReturnType<typeof draftOf>,
  has: { tags: boolean; status: boolean },
): PropertyFields => ({
  code: draft.code.trim(),
  name: draft.name.trim(),
  color: draft.color.trim(),
  address: draft.address.trim(),
  is_visible: draft.is_visible,
  ...(has.tags && { tags: tagsOf(draft.tags) }),
  ...(has.status && { status: draft.status, expected_machines: draft.expected_machines }),
});

const codeFault = (t: TFunction, code: string) =>
  code && !propertyFields.shape.code.safeParse(code).success
    ? t('problems.invalid_field_code', { value: code })
    : undefined;

function colorFault(t: TFunction, color: string) {
  if (!color.startsWith('#')) return t('properties.colorNeedsHash');
  return HEX_COLOR_PATTERN.test(color) ? undefined : t('properties.colorNeedsHex');
}

/** Adds a property, or edits the one given. */
export function PropertyForm({ property, onClose }: { property?: Property; onClose: () => void }) {
  const { t } = useTranslation();
  const takesPictures = useFeature('thumbnails');
  const has = { tags: useFeature('tags'), status: useFeature('hotel-status') };
  const form = useForm({ initialValues: draftOf(property) });
  const pictureChoice = usePictureChoice(property?.thumbnail ?? null);

  const body = fieldsOf(form.values, has);
  const codeError = codeFault(t, body.code);
  const colorError = colorFault(t, body.color);
  const isBadCount = !propertyFields.shape.expected_machines.safeParse(body.expected_machines).success;
  const hasFault = Boolean(codeError ?? colorError) || isBadCount || form.values.tags.some(nameFault);
  const isWide = has.tags || has.status;

  const readProperty = useReadProperty();
  const editOf = useEdit<PropertyFields>(
    {
      code: t('properties.fields.code'),
      name: t('properties.fields.name'),
      color: t('properties.fields.color'),
      address: t('properties.fields.address'),
      tags: t('hotelTags.label'),
      status: t('hotelStatus.label'),
      expected_machines: t('hotelForm.expectedMachines'),
    },
    ({ tags, status = 'open' }) => ({
      tags: describeTags(t, tagList(tags)),
      status: t(`hotelStatus.choices.${status}`),
    }),
  );
  async function update(loaded: Property) {
    const current = await readProperty(loaded.pid);
    if (!current) throw new Error(t('states.missing'));
    const edit = editOf({
      loaded: fieldsOf(draftOf(loaded), has),
      edited: body,
      current: fieldsOf(draftOf(current), has),
    });
    return send(updateProperty, { params: { pid: loaded.pid }, body: edit });
  }

  const save = useAction(
    async () => {
      const picture = await pictureChoice.whenRead();
      const saved = property ? await update(property) : await send(createProperty, { body });
      if (picture === undefined) return;
      // The property is stored by now, so the form must close: saving it again would be a duplicate.
      await savePicture(saved.property.pid, picture).catch((error: unknown) =>
        toast.error(wordError(error), { title: t('properties.picture.notSaved') }),
      );
    },
    {
      success: property ? t('properties.updated') : t('properties.created'),
      failure: false,
      onSuccess: onClose,
    },
  );

  return (
    <FormModal
      title={property ? t('properties.edit') : t('properties.add')}
      canSubmit={Boolean(body.code && body.name && body.address) && !hasFault}
      size={isWide ? 880 : undefined}
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <SimpleGrid cols={{ base: 1, sm: isWide ? 2 : 1 }} spacing="xl" verticalSpacing="sm">
        <Stack gap="sm">
          <TextInput
            label={t('properties.fields.name')}
            aria-required
            data-autofocus
            {...form.getInputProps('name')}
          />
          <Group grow align="flex-start" gap="sm">
            <TextInput
              label={t('properties.fields.code')}
              aria-required
              maxLength={LONGEST_CODE}
              {...form.getInputProps('code')}
              error={codeError}
            />
            <ColorField
              value={form.values.color}
              error={colorError}
              onChange={(color) => form.setFieldValue('color', color)}
            />
          </Group>
          <TextInput
            label={t('properties.fields.address')}
            aria-required
            {...form.getInputProps('address')}
          />
          {takesPictures && <PictureField choice={pictureChoice} />}
          <Switch
            mt={4}
            label={t('properties.fields.visible')}
            description={t('properties.visibleHint')}
            {...form.getInputProps('is_visible', { type: 'checkbox' })}
          />
        </Stack>
        {isWide && (
          <Stack gap="sm">
            {has.status && (
              <>
                <StatusField
                  value={form.values.status}
                  onChange={(status) => form.setFieldValue('status', status)}
                />
                <NumberInput
                  label={t('hotelForm.expectedMachines')}
                  description={t('hotelForm.expectedHint')}
                  error={isBadCount && t('hotelForm.expectedRange', { most: MOST_MACHINES })}
                  allowNegative={false}
                  allowDecimal={false}
                  hideControls
                  styles={{ wrapper: { width: 120 } }}
                  defaultValue={property?.expected_machines ?? ''}
                  onValueChange={({ floatValue = null }) =>
                    form.setFieldValue('expected_machines', floatValue)
                  }
                />
              </>
            )}
            {has.tags && (
              <TagsField rows={form.values.tags} onChange={(rows) => form.setFieldValue('tags', rows)} />
            )}
          </Stack>
        )}
      </SimpleGrid>
    </FormModal>
  );
}
