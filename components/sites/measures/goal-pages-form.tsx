import { Plus, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DraftForm } from '@/components/ui/draft-form';
import { TextField } from '@/components/ui/fields';
import { useDraft } from '@/components/ui/use-draft';
import type { GoalPage } from '@/lib/sites/model/site';
import { Leaves } from './switch-row';

export function GoalPagesForm({ siteId, saved }: { siteId: string; saved: GoalPage[] }): ReactNode {
  const t = useTranslations('siteSettings.measures.goals');
  const draft = useDraft({ goalPages: saved }, `/sites/${siteId}`, {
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
          </fieldset>
        ))}
      </DraftForm>
    </Card>
  );
}
