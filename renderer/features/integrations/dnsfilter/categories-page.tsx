import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { listFilteredCategories } from '#contract/calls/dnsfilter.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { Flag } from '../frame/flag.tsx';
import { ListPage } from '../frame/list-page.tsx';

type Category = AnswerOf<typeof listFilteredCategories>['filteredCategories'][number];

const flagColumn = (key: 'security' | 'internal', title: string): Column<Category> => ({
  key,
  title,
  align: 'center',
  value: (category) => category[key],
  render: (category) => <Flag value={category[key]} />,
});

export function CategoriesPage() {
  const { t } = useTranslation();
  const columns: Column<Category>[] = [
    { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name, maxWidth: 280 },
    {
      key: 'description',
      title: t('dnsFilterPages.categoryDescription'),
      value: ({ description }) => description,
      maxWidth: 340,
    },
    flagColumn('security', t('dnsFilterPages.security')),
    flagColumn('internal', t('dnsFilterPages.internal')),
  ];
  if (useFeature('dnsfilter-details')) {
    columns.push({
      key: 'criterion',
      maxWidth: 260,
      title: t('dnsFilterPages.scoredAs'),
      value: ({ criterion }) => criterion && t(`criteria.dnsFilter.${criterion}`),
    });
  }

  const list = usePagedList({
    call: listFilteredCategories,
    rows: (answer) => answer.filteredCategories,
    columns,
  });
  return <ListPage list={list} description={t('dnsFilterPages.categories')} />;
}
