/** When channels and commands were being counted, going by the settings that held on each day. */
import type { ChannelRule, NamingSettings } from '@/lib/bots/model/bot';
import { OTHER } from '@/lib/bots/model/counters';
import { isWithin } from '@/lib/bots/model/measured';
import type { BotScope } from '@/lib/bots/model/scope';
import type { Measured, Periods } from '@/lib/bots/model/shapes';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { readPastSettings } from '@/lib/bots/store/sql/past-settings';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { entryOf } from '@/lib/common/lists';

/** Settings, and the day on which others took their place: null for the last of a range. */
interface HeldSettings extends NamingSettings {
  until: string | null;
}

/** A prefix rule without a name of its own can give any name. */
export function canGive({ match, payload, channel }: ChannelRule, name: string): boolean {
  return channel === undefined ? match === 'prefix' || payload === name : channel === name;
}

const FACETS = {
  channel: {
    isOn: ({ channelRules }: NamingSettings) => channelRules.length > 0,
    counts: ({ channelRules }: NamingSettings, name: string) => channelRules.some((rule) => canGive(rule, name)),
  },
  command: {
    isOn: ({ commands }: NamingSettings) => commands.length === 0,
    counts: ({ commands }: NamingSettings, name: string) => commands.length === 0 || commands.includes(name),
  },
};

async function settingsDuring({ db, botId, settings }: BotScope, range: DayRange): Promise<HeldSettings[]> {
  const past = await readPastSettings(db, botId, range.from);
  return [
    ...past.filter(({ day }) => day <= range.to).map((held) => ({ ...held, until: formatDay(held.day) })),
    { ...(past.find(({ day }) => day > range.to) ?? settings), until: null },
  ];
}

function periodsWhere(history: readonly HeldSettings[], holds: (settings: NamingSettings) => boolean): Periods {
  const periods: Periods = [];
  let from: string | null = null;
  for (const held of history) {
    if (holds(held)) {
      const latest = periods.at(-1);
      if (latest?.to === from) latest.to = held.until;
      else periods.push({ from, to: held.until });
    }
    from = held.until;
  }
  return periods;
}

/** When the settings let a name be counted, whether or not it came. */
export async function periodsOfName(
  scope: BotScope,
  facet: keyof typeof FACETS,
  name: string,
  range: DayRange,
): Promise<Periods> {
  return periodsWhere(await settingsDuring(scope, range), (settings) => FACETS[facet].counts(settings, name));
}

export async function measuredNames(scope: BotScope, facet: keyof typeof FACETS, range: DayRange): Promise<Measured> {
  const { isOn, counts } = FACETS[facet];
  const history = await settingsDuring(scope, range);
  const periods = periodsWhere(history, isOn);
  if (history.length === 1) return { periods, names: [] };

  const datesByName = new Map<string, string[]>();
  for (const { name, day } of await readNameDays(scope.db, scope.botId, facet, range)) {
    if (name !== OTHER) entryOf(datesByName, name, () => []).push(formatDay(day));
  }
  const names = [...datesByName].flatMap(([name, dates]) => {
    const own = periodsWhere(history, (settings) => counts(settings, name));
    const isWhole = own.some(({ from, to }) => from === null && to === null);
    // An event can bring its own channel, or arrive late. The settings then do not tell when the name was counted.
    const followsSettings = dates.every((date) => isWithin(own, date));
    return followsSettings && !isWhole ? [{ name, periods: own }] : [];
  });
  return { periods, names: names.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}
