'use client';
import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useId, useRef, useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { STARS } from '@/components/i18n/stars';
import { Button } from '@/components/ui/button';
import { DialogFooter, FormDialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/fields';
import { useApi } from '@/components/ui/use-api';
import { useIsLive } from '@/components/ui/use-is-live';
import { COST_DATES } from '@/lib/bots/model/cost-limits';
import type { Cost } from '@/lib/bots/model/costs';
import { MAX_AMOUNT } from '@/lib/common/money';

interface AddCostProps {
  botId: string;
  /** The range on the screen. */
  from: string;
  to: string;
  /** What the form offers. */
  date: string;
  currency: string;
  /** The one channel that the cost is for, or those to suggest. */
  channel: string | string[];
}

/** A code, or Stars by name in any case. A limit on the length would cut "Stars" to the valid code STA. */
const CURRENCY_PATTERN = '[A-Za-z]{3}|[Ss][Tt][Aa][Rr][Ss]?';

function currencyCode(typed: string): string {
  return /^stars?$/i.test(typed) ? STARS.code : typed;
}

export function AddCost({ botId, from, to, date, currency, channel }: AddCostProps): ReactNode {
  const t = useTranslations('channels.costs');
  const format = useFormat();
  const api = useApi({ 'field:currency': t('currencyRule'), 'field:channel': t('channelRule') });
  const isLive = useIsLive();
  const suggestionsId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [addedDate, setAddedDate] = useState<string>();

  async function add(form: FormData): Promise<boolean> {
    const added = await api.call<Cost>('POST', `/bots/${botId}/costs`, {
      ...Object.fromEntries(form),
      channel: typeof channel === 'string' ? channel : String(form.get('channel')).trim(),
      amount: Number(form.get('amount')),
      currency: currencyCode(String(form.get('currency'))),
    });
    if (!added) return false;
    dialog.current?.close();
    setAddedDate(added.date);
    return true;
  }

  const isAddedElsewhere = addedDate !== undefined && (addedDate < from || addedDate > to);
  return (
    <>
      <p role="status" className="text-[13px] text-muted">
        {isAddedElsewhere && t('addedElsewhere', { date: format.day(addedDate) })}
      </p>
      <Button variant="ghost" size="small" disabled={!isLive} onClick={() => dialog.current?.showModal()}>
        <Plus />
        {t('add')}
      </Button>
      <FormDialog
        ref={dialog}
        title={typeof channel === 'string' ? t('addFor', { channel }) : t('add')}
        onSubmit={add}
        onClose={api.reset}
      >
        {typeof channel !== 'string' && (
          <>
            <TextField
              name="channel"
              label={t('channel')}
              hint={t('channelHint')}
              list={suggestionsId}
              maxLength={64}
              autoComplete="off"
              autoCapitalize="off"
              spellCheck={false}
              required
            />
            <datalist id={suggestionsId}>
              {channel.map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </>
        )}
        <div className="grid grid-cols-2 gap-4">
          <TextField name="amount" type="number" label={t('amount')} min={0} max={MAX_AMOUNT} step="any" required />
          <TextField
            key={currency}
            name="currency"
            label={t('currency')}
            hint={t('currencyHint')}
            title={t('currencyRule')}
            defaultValue={currency === STARS.code ? STARS.name : currency}
            pattern={CURRENCY_PATTERN}
            autoComplete="off"
            autoCapitalize="characters"
            spellCheck={false}
            required
          />
        </div>
        <TextField
          key={date}
          name="date"
          type="date"
          label={t('date')}
          hint={t('dateHint')}
          defaultValue={date}
          {...COST_DATES}
          required
        />
        <DialogFooter label={t('save')} error={api.error} pending={api.pending} />
      </FormDialog>
    </>
  );
}
