import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { SelectField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { ENCODINGS, type Encoding } from '@/lib/common/encodings';
import { COLUMN_ROLES, EACH_ROW, type ChosenColumns, type ColumnRole } from '@/lib/transfer/import/column-roles';
import type { DateOrder } from '@/lib/transfer/import/date-text';
import type { ImportSummary, TableColumns } from '@/lib/transfer/import/summary';

/** What the owner has said about how to read a file. */
export interface Choices extends ChosenColumns {
  dateOrder?: DateOrder;
  encoding?: Encoding;
}

export type HowRead = Pick<ImportSummary, 'encoding' | 'table'>;

/** A file that the page still has, and can send again. */
export interface Rereading {
  chosen: Choices;
  onChoose(choices: Choices): void;
}

interface ReadingChoicesProps extends Rereading {
  read: HowRead;
  isOpen?: boolean;
  disabled?: boolean;
  /** Told whether the form now differs from how the file was read. */
  onEdit?(differs: boolean): void;
}

type Columns = Required<ChosenColumns>;

function columnsShown(table: TableColumns | undefined, chosen: Choices): Columns {
  const entries = COLUMN_ROLES.map((role) => [
    `${role}Column`,
    chosen[`${role}Column`] ?? String(table?.used[role] ?? ''),
  ]);
  return Object.fromEntries(entries) as Columns;
}

/** Which column is which, and the encoding. Only what the owner changes is sent, so the rest is still detected. */
export function ReadingChoices({ read, chosen, isOpen, disabled, onEdit, onChoose }: ReadingChoicesProps): ReactNode {
  const t = useTranslations('transfer.choices');
  const { table } = read;
  const [changes, setChanges] = useState<Choices>({});
  const choices = { ...chosen, ...changes };
  const columns = columnsShown(table, choices);
  const isComplete = !table || Boolean(columns.viewsColumn && (columns.dateColumn || columns.pathColumn));
  const hasColumnChanges = COLUMN_ROLES.some((role) => `${role}Column` in changes);
  // Headings may only become readable, and so be known, in another encoding.
  const canRead = isComplete ? Object.keys(changes).length > 0 : !hasColumnChanges && 'encoding' in changes;

  function edit(more: Choices): void {
    const next = { ...changes, ...more };
    const asRead: Choices = { ...columnsShown(table, chosen), encoding: read.encoding };
    const differs = Object.entries(next).some(([name, value]) => value !== asRead[name as keyof Choices]);
    setChanges(differs ? next : {});
    onEdit?.(differs);
  }

  function chooseColumn(role: ColumnRole, number: string): void {
    // A column holds one thing, so it is taken from whatever had it.
    const others = Object.entries(columns).map(([name, had]) => [name, had === number ? '' : had]);
    edit({ ...Object.fromEntries(others), [`${role}Column`]: number });
  }

  return (
    <details open={isOpen}>
      <summary className="w-fit cursor-pointer font-medium">{t(table ? 'title' : 'encodingOnly')}</summary>
      <Form className="mt-3 grid gap-3 sm:grid-cols-2 lg:grid-cols-3" onSubmit={() => onChoose(choices)}>
        {table &&
          COLUMN_ROLES.map((role) => (
            <SelectField
              key={role}
              name={`${role}Column`}
              label={t(role === 'visitors' && columns.viewsColumn === EACH_ROW ? 'visitorId' : `roles.${role}`)}
              value={columns[`${role}Column`]}
              onChange={({ target }) => chooseColumn(role, target.value)}
            >
              <option value="">{t('none')}</option>
              {role === 'views' && <option value={EACH_ROW}>{t('eachRow')}</option>}
              {table.headings.map((heading, index) => (
                <option key={index} value={index + 1}>
                  {t('column', { number: index + 1, heading })}
                </option>
              ))}
            </SelectField>
          ))}
        <SelectField
          name="encoding"
          label={t('encoding')}
          hint={t('encodingHint')}
          value={choices.encoding ?? read.encoding}
          onChange={({ target }) => edit({ encoding: target.value as Encoding })}
        >
          {ENCODINGS.map((encoding) => (
            <option key={encoding} value={encoding}>
              {t(`encodings.${encoding}`)}
            </option>
          ))}
        </SelectField>
        <div className="col-span-full flex flex-wrap items-center gap-3">
          <Button type="submit" disabled={disabled || !canRead}>
            {t('readAgain')}
          </Button>
          {!isComplete && <p className="text-[13px] text-muted">{t('needs')}</p>}
        </div>
      </Form>
    </details>
  );
}
