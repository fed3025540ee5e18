import { Bot } from 'grammy';
import { Telegraf } from 'telegraf';
import type { FootfallMiddleware } from '@/sdk/src/telegram';

const TOKEN = '1:not-a-real-token';
/** Given up front, so that neither library asks Telegram who the bot is. */
const botInfo = { id: 1, is_bot: true, first_name: 'Test', username: 'test_bot' } as never;

type Handler = (ctx: { update: unknown }) => void;

/** Each gives a real bot, with the middleware before `handler`, as the function that feeds it an update. */
export const LIBRARIES = {
  grammY(middleware: FootfallMiddleware, handler: Handler = () => {}) {
    const bot = new Bot(TOKEN, { botInfo });
    bot.use(middleware);
    bot.use(handler);
    return (update: object) => bot.handleUpdate(update as never);
  },
  Telegraf(middleware: FootfallMiddleware, handler: Handler = () => {}) {
    const bot = new Telegraf(TOKEN);
    bot.botInfo = botInfo;
    bot.use(middleware);
    bot.use(handler);
    return (update: object) => bot.handleUpdate(update as never);
  },
};

export const person = (id: number) => ({ id, is_bot: false, first_name: 'PrivateName', username: 'private_username' });

export function messageUpdate(updateId: number, user: number, date: number, text = 'private text', more = {}) {
  const chat = { id: user, type: 'private' };
  return { update_id: updateId, message: { message_id: 1, from: person(user), chat, date, text, ...more } };
}

export function callbackUpdate(updateId: number, user: number) {
  const message = { message_id: 1, chat: { id: user, type: 'private' }, date: 0 };
  return { update_id: updateId, callback_query: { id: '1', from: person(user), message, data: 'private data' } };
}

export function membershipUpdate(updateId: number, user: number, date: number, status: 'kicked' | 'member') {
  const change = { chat: { id: user, type: 'private' }, from: person(user), date, new_chat_member: { status } };
  return { update_id: updateId, my_chat_member: change };
}
