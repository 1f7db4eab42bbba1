import { Group, Switch, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import {
  createProperty,
  LONGEST_CODE,
  type Property,
  propertyFields,
  type PropertyFields,
  updateProperty,
} from '#contract/calls/properties.ts';
import { HEX_COLOR_PATTERN } from '#contract/fields.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { colors } from '#renderer/shared/theme/colors.ts';
import { toast } from '#renderer/shared/toast.tsx';
import { ColorField } from './color-field.tsx';
import { savePicture } from './picture.ts';
import { PictureField } from './picture-field.tsx';
import { usePictureChoice } from './use-picture-choice.ts';
import { useReadProperty } from './use-read-property.ts';

type Fields = Required<Omit<PropertyFields, 'tags' | 'status' | 'expected_machines'>>;

const fieldsOf = (property?: Partial<Fields>): Fields => ({
  code: property?.code?.trim() ?? '',
  name: property?.name?.trim() ?? '',
  color: property?.color?.trim() ?? colors.accent[7],
  address: property?.address?.trim() ?? '',
  is_visible: property?.is_visible ?? true,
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
  const form = useForm({ initialValues: fieldsOf(property) });
  const pictureChoice = usePictureChoice(property?.thumbnail ?? null);

  const body = fieldsOf(form.values);
  const codeError = codeFault(t, body.code);
  const colorError = colorFault(t, body.color);

  const readProperty = useReadProperty();
  const editOf = useEdit<Fields>({
    code: t('properties.fields.code'),
    name: t('properties.fields.name'),
    color: t('properties.fields.color'),
    address: t('properties.fields.address'),
  });
  async function update(loaded: Property) {
    const current = await readProperty(loaded.pid);
    if (!current) throw new Error(t('states.missing'));
    const edit = editOf({ loaded: fieldsOf(loaded), edited: body, current: fieldsOf(current) });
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
      canSubmit={Boolean(body.code && body.name && body.address) && !codeError && !colorError}
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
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
      <TextInput label={t('properties.fields.address')} aria-required {...form.getInputProps('address')} />
      {takesPictures && <PictureField choice={pictureChoice} />}
      <Switch
        mt={4}
        label={t('properties.fields.visible')}
        description={t('properties.visibleHint')}
        {...form.getInputProps('is_visible', { type: 'checkbox' })}
      />
    </FormModal>
  );
}
