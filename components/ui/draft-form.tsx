import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Form } from './form';
import { Notice } from './notice';
import type { DraftEditor } from './use-draft';
import { useIsLive } from './use-is-live';

interface DraftFormProps {
  draft: Pick<DraftEditor<object>, 'api' | 'isEdited' | 'save' | 'discard'>;
  /** In place of `draft.save`, for a form that asks first or closes afterwards. */
  onSubmit?(): unknown;
  /** Beside Save. */
  buttons?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** The form of a `useDraft`, with its error, Save, and word that it was saved. */
export function DraftForm({
  draft,
  onSubmit = draft.save,
  buttons,
  className = 'grid gap-5',
  children,
}: DraftFormProps): ReactNode {
  const t = useTranslations('ui');
  const { api, isEdited } = draft;
  const isLive = useIsLive();
  return (
    <Form onSubmit={onSubmit} className={className}>
      {children}
      <div className="col-span-full grid gap-3">
        <Notice tone="error">{api.error}</Notice>
        <div className="flex flex-wrap items-center gap-3">
          <Button type="submit" variant="primary" pending={api.pending} disabled={!isLive}>
            {t('save')}
          </Button>
          {buttons}
          {isEdited && !api.pending && (
            <Button variant="ghost" onClick={draft.discard}>
              {t('discard')}
            </Button>
          )}
          <span role="status" className="text-good">
            {api.done && !isEdited && t('saved')}
          </span>
        </div>
      </div>
    </Form>
  );
}
