import { Plus, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DraftForm } from '@/components/ui/draft-form';
import { TextField } from '@/components/ui/fields';
import { useDraft } from '@/components/ui/use-draft';
import { typedPage } from '@/lib/sites/model/domains';
import type { GoalPage, Site } from '@/lib/sites/model/site';
import { Leaves } from './switch-row';

/** `/?paid=1` is the page `/`, and a goal that silently took in all its views would be far too high. */
function CountedPage({ path, site }: { path: string; site: Site }): ReactNode {
  const t = useTranslations('siteSettings.measures.goals');
  const page = typedPage(path, site);
  const hasMoreThanPath = /[?#]|:\/\/./.test(path);
  if (!hasMoreThanPath || page === path.trim()) return null;
  return <p className="col-span-full text-[13px] wrap-anywhere text-muted">{t('countedPage', { page })}</p>;
}

export function GoalPagesForm({ site }: { site: Site }): ReactNode {
  const t = useTranslations('siteSettings.measures.goals');
  const draft = useDraft({ goalPages: site.goalPages }, `/sites/${site.id}`, {
    wording: {
      'field:goalPages.path': ({ rule }) => (rule === 'invalid' ? t('badPath') : undefined),
      'field:goalPages': ({ rule, limit = 0 }) => (rule === 'too_many' ? t('tooMany', { limit }) : undefined),
    },
  });
  const goals = draft.values.goalPages;
  const setGoals = (goalPages: GoalPage[]): void => draft.edit({ goalPages });

  const addButton = (
    <Button onClick={() => setGoals([...goals, { name: '', path: '' }])}>
      <Plus />
      {t('add')}
    </Button>
  );
  return (
    <Card id="goalPages" title={t('title')}>
      <div className="grid items-start gap-x-8 gap-y-3 md:grid-cols-2">
        <p className="leading-relaxed text-muted">{t('hint')}</p>
        <Leaves>{t('sends')}</Leaves>
      </div>
      <DraftForm draft={draft} buttons={addButton} className="grid gap-4">
        {goals.map((goal, index) => (
          <fieldset
            key={index}
            aria-label={t('goal', { number: index + 1 })}
            className="grid min-w-0 grid-cols-[1fr_1fr_auto] items-end gap-3"
          >
            {(['name', 'path'] as const).map((field) => (
              <TextField
                key={field}
                name={field}
                label={t(field)}
                placeholder={field === 'name' ? 'signup' : '/thanks'}
                value={goal[field]}
                onChange={({ target }) => setGoals(goals.with(index, { ...goal, [field]: target.value }))}
                required
                autoCapitalize="off"
                spellCheck={false}
              />
            ))}
            <Button
              variant="ghost"
              size="icon"
              className="mb-0.5"
              aria-label={t('remove')}
              title={t('remove')}
              onClick={() => setGoals(goals.toSpliced(index, 1))}
            >
              <Trash2 />
            </Button>
            <CountedPage path={goal.path} site={site} />
          </fieldset>
        ))}
      </DraftForm>
    </Card>
  );
}
