/** Words a Mini App's message as items of the events route. Their ids begin with what a browser cannot choose. */
import { NAME, type Bot } from '@/lib/bots/model/bot';
import { APP_KIND_PREFIX } from '@/lib/bots/model/counters';
import { LAUNCH, type AppMessage } from '@/lib/protocol/mini-app';
import { channelOf } from '@/sdk/src/channel-rules';
import { LANGUAGE_TAG } from '@/sdk/src/read-update';
import type { Launch } from './launch';

/** As a /start payload, but longer. */
const START_PARAM = /^[\w-]{1,512}$/;

interface AppItem {
  id: string;
  kind: string;
  user: number;
}

function startOf({ startParam = '' }: Launch, bot: Bot): { channel?: string; unmatchedStart?: true } {
  if (!START_PARAM.test(startParam)) return {};
  const channel = channelOf(startParam, bot.channelRules);
  return channel && NAME.test(channel) ? { channel } : { unmatchedStart: true };
}

/** The intake counts `language` and `premium` only with `measureAudience`. */
export function itemsOf(message: AppMessage, launch: Launch, bot: Bot): AppItem[] {
  const { user, premium, language = '' } = launch;
  const person = { user, premium, language: LANGUAGE_TAG.test(language) ? language : undefined };
  const events = (message.events ?? []).map(({ id, name }) => ({
    ...person,
    id: `app-event:${user}:${id}`,
    kind: APP_KIND_PREFIX + name.normalize(),
  }));
  if (!message.launch) return events;
  return [
    { ...person, ...startOf(launch, bot), id: `app-launch:${launch.id}`, kind: APP_KIND_PREFIX + LAUNCH },
    ...events,
  ];
}
