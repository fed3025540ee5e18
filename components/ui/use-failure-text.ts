import { useLocale, useTranslations } from 'next-intl';
import type { FieldFault } from '@/lib/common/errors';
import { labelOfField } from './field-labels';
import type { Failure } from './send-request';

/** What a failure's `details` hold, as values for a message. */
export type Facts = Record<string, string | number>;

/**
 * A form's own text for the error codes it expects. Where a function gives none, the usual text is shown.
 * A key such as `field:target.url` words what a field must be like.
 */
export type Wording = Record<string, string | ((facts: Facts) => string | undefined)>;

/** The API's words for these are meant for programs. */
const ALWAYS_REWORDED = ['unauthorized', 'changed_elsewhere'];

/** Puts a failure into the reader's language, from its code and details alone. */
export function useFailureText(wording: Wording = {}): (failure: Failure) => string {
  const t = useTranslations('ui.errors');
  const isEnglish = useLocale() === 'en';

  function ownText(key: string, facts: Facts): string | undefined {
    const own = wording[key];
    return typeof own === 'function' ? own(facts) : own;
  }

  function explainField({ path, rule, limit = 0, current }: FieldFault): string {
    const names = path.filter((step) => typeof step === 'string');
    const field = labelOfField(names.at(-1) ?? '');
    const fieldRule = `fields.${names.join('_')}` as 'fields.domain';
    if (rule === 'changed') {
      const isShown = field && current !== '' && (typeof current === 'string' || typeof current === 'number');
      return isShown ? t('changedTo', { field, current }) : '';
    }
    const usual = t.has(fieldRule) ? t(fieldRule) : t(`rules.${rule}`, { limit });
    const problem = ownText(`field:${names.join('.')}`, { rule, limit }) ?? usual;
    return field ? t('inField', { field, problem }) : problem;
  }

  return ({ code, message, details = {} }) => {
    const own = ownText(code, details as Facts);
    if (own) return own;
    const fields = [...new Set(details.fields?.map(explainField))].filter(Boolean);
    if (code === 'invalid_request' && fields.length) return fields.join(' ');
    // In English the API's own words are the most exact.
    if (isEnglish && message && !ALWAYS_REWORDED.includes(code)) return message;
    const key = `codes.${code}` as 'codes.network';
    return [t.has(key) ? t(key, details as Facts) : t('other', { code }), ...fields].join(' ');
  };
}
