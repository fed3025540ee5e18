import type { _Translator } from 'next-intl';
import type { Locale } from '@/lib/common/locale';
import { pathsUnder } from '@/lib/paths';
import english from '@/messages/en/alerts.json';
import chinese from '@/messages/zh-CN/alerts.json';
import type { Alert, BotWeek, EndedAlert, SiteWeek, Subject, WrongKey } from './alert';
import type { Wording } from './channels/channel';
import { wordFailure, type Failure } from './failure';

const MESSAGES: Record<Locale, typeof english> = { en: english, 'zh-CN': chinese };

/** Paths can be long, and five of them must leave room for the caveats. They are cut further where a service needs it. */
const MAX_PATH_LENGTH = 120;
const PATH_LENGTH_STEP = 20;

type Translate = _Translator<typeof english, 'message'>;

function comparison(t: Translate, current: number, previous: number): string {
  if (!previous) return t('weekly.noneBefore');
  const change = (current - previous) / previous;
  const direction = Math.abs(change) < 0.005 ? 'level' : change > 0 ? 'up' : 'down';
  return t(`weekly.${direction}`, { share: Math.abs(change), previous });
}

function shortened(path: string, maxLength: number): string {
  const characters = [...path];
  return characters.length > maxLength ? `${characters.slice(0, maxLength).join('')}…` : path;
}

function siteWeekLines(t: Translate, week: SiteWeek, pathLength: number): string[] {
  const { views, visitors, visitorsUndecided: undecided, visitorDays } = week;
  const pages = week.topPages.map(({ hash, path, views }) =>
    t('weekly.page', {
      page: path ? shortened(path, pathLength) : t('weekly.unnamed', { hash }),
      views,
    }),
  );
  return [
    t('weekly.views', { views, comparison: comparison(t, views, week.previousViews) }),
    ...(visitors === null ? [] : [t('weekly.visitors', { visitors, undecided })]),
    t('weekly.visitorDays', { visitorDays }),
    ...(pages.length ? ['', t('weekly.topPages'), ...pages] : []),
    '',
    t('weekly.siteCaveats'),
  ];
}

function botWeekLines(t: Translate, week: BotWeek): string[] {
  const { events, previousEvents, users, usersMargin, incompleteDays, isComparable = true } = week;
  const compared = isComparable ? comparison(t, events, previousEvents) : t('weekly.notComparable');
  return [
    t('weekly.events', { events, comparison: compared }),
    users === null ? t('weekly.usersExpired') : t('weekly.users', { users, margin: usersMargin ?? 0 }),
    ...(incompleteDays ? [t('weekly.incomplete', { count: incompleteDays })] : []),
    '',
    t('weekly.botCaveats'),
  ];
}

/** `2025-03-10 20:00`, which reads the same in both languages. */
function clockTime(instant: string, timeZone: string): string {
  return new Date(instant).toLocaleString('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
}

/** The title, then the body's lines. */
type Lines = [string, ...string[]];

function nameOf(t: Translate, subject: Subject): string {
  const name = subject.displayName ?? subject.name;
  return subject.simulated ? t('simulated', { name }) : name;
}

function wrongKeyLines(t: Translate, name: string, figures: string, wrongKey: WrongKey): Lines {
  return [t('wrongKey.title', { name }), figures, '', t(`wrongKey.${wrongKey}`)];
}

function endedLines(t: Translate, alert: EndedAlert): Lines {
  if (alert.of === 'redis') return [t(`redis.${alert.code}.ended`), t('ended.redis')];
  const { kind, timeZone } = alert.subject;
  const name = nameOf(t, alert.subject);
  if (alert.of === 'silence') {
    const since = clockTime(alert.since, timeZone);
    return [t('ended.silence', { name }), t('ended.silenceBody', { kind, since, timeZone })];
  }
  const { of, date, count, norm } = alert;
  const figures = t('ended.figures', { kind, date, count, norm });
  return alert.isNewLevel
    ? [t('ended.newLevel', { name, kind, of }), figures, '', t('ended.newLevelBody')]
    : [t(`ended.${of}`, { name, kind }), figures];
}

function linesOf(t: Translate, alert: Alert, pathLength: number): Lines {
  if (alert.type === 'ended') return endedLines(t, alert);
  if (alert.type === 'test') return [t('test.title'), t('test.body')];
  if (alert.type === 'redis') return [t(`redis.${alert.code}.title`), t(`redis.${alert.code}.body`)];
  const { kind, timeZone } = alert.subject;
  const name = nameOf(t, alert.subject);
  switch (alert.type) {
    case 'spike':
    case 'drop': {
      const { type, date, count, norm } = alert;
      const figures = t(alert.dayIsOver ? 'departure.day' : 'departure.soFar', { kind, date, count, norm });
      if (alert.wrongKey) return wrongKeyLines(t, name, figures, alert.wrongKey);
      return [t(`${type}.title`, { name, kind }), figures, '', t(`${type}.${kind}`)];
    }
    case 'silence': {
      const figures = t('silence.body', {
        kind,
        hours: alert.hours,
        since: clockTime(alert.since, timeZone),
        timeZone,
      });
      if (alert.wrongKey) return wrongKeyLines(t, name, figures, alert.wrongKey);
      return [t('silence.title', { name }), figures, '', t(`silence.${kind}`)];
    }
    case 'weekly': {
      const { figures, from, to } = alert;
      const lines = 'views' in figures ? siteWeekLines(t, figures, pathLength) : botWeekLines(t, figures);
      return [t('weekly.title', { name, from, to }), ...lines];
    }
  }
}

/** Without FOOTFALL_URL there is no link: a scheduled job has no request to learn the address from. */
export async function wordAlert(
  alert: Alert,
  locale: Locale,
  publicUrl?: string,
  fits: (wording: Wording) => boolean = () => true,
): Promise<Wording> {
  const { createTranslator } = await import('next-intl');
  const t = createTranslator({ locale, messages: MESSAGES[locale], namespace: 'message' });
  for (let pathLength = MAX_PATH_LENGTH; ; pathLength -= PATH_LENGTH_STEP) {
    const [title, ...lines] = linesOf(t, alert, pathLength);
    if (publicUrl && 'subject' in alert) lines.push('', pathsUnder(publicUrl).dashboard(alert.subject));
    const wording = { title, body: lines.join('\n') };
    if (pathLength <= PATH_LENGTH_STEP || fits(wording)) return wording;
  }
}

/** What happened, for the API and the log. */
export async function failureInEnglish(failure: Failure): Promise<string> {
  const { createTranslator } = await import('next-intl');
  return wordFailure(createTranslator({ locale: 'en', messages: english, namespace: 'failure' }), failure)[0];
}
