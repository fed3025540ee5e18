/** Simulated Telegram updates of a bot that uses everything Footfall counts. */

export const COMMANDS = ['start', ...Array.from({ length: 19 }, (_, index) => `command${index}`)];
const CHANNELS = Array.from({ length: 10 }, (_, index) => `channel${index}`);
/** Half of the users have the first. */
const LANGUAGES = ['en', 'ru', 'es', 'pt-br', 'id', 'fa', 'uk', 'de', 'zh-hans', 'tr', 'ar'];

const QUESTION = 'What is the weather going to be like tomorrow?';

export const BOT_SETTINGS = {
  channelRules: [{ match: 'prefix' as const, payload: 'ad_' }],
  measureAudience: true,
};

const pick = (names: readonly string[], number: number): string => names[number % names.length] as string;

function sender(user: number): string {
  const language = user % 2 ? pick(LANGUAGES, user) : pick(LANGUAGES, 0);
  const premium = user % 7 ? '' : ',"is_premium":true';
  return `{"id":${user},"is_bot":false,"first_name":"Reader","username":"reader","language_code":"${language}"${premium}}`;
}

function message(id: number, user: number, date: number, content: string): string {
  const chat =
    user % 13
      ? `{"id":${user},"first_name":"Reader","username":"reader","type":"private"}`
      : '{"id":-1001000000000,"title":"Readers","type":"supergroup"}';
  return `{"message_id":${id},"from":${sender(user)},"chat":${chat},"date":${date},${content}}`;
}

export function textUpdate(id: number, user: number, date: number, text: string): string {
  return `{"update_id":${id},"message":${message(id, user, date, `"text":"${text}"`)}}`;
}

function queryUpdate(id: number, user: number, kind: string, fields: string): string {
  return `{"update_id":${id},"${kind}":{"id":"${id}","from":${sender(user)},${fields}}}`;
}

function buttonUpdate(id: number, user: number, date: number): string {
  const page = message(id, user, date, '"text":"Page 1"');
  return queryUpdate(id, user, 'callback_query', `"message":${page},"data":"next"`);
}

/** Of 10 consecutive ids, one is a start from a channel, two are buttons and seven plain texts. */
export function plainUpdate(id: number, user: number, date: number): string {
  const place = id % 10;
  if (place >= 8) return buttonUpdate(id, user, date);
  return textUpdate(id, user, date, place ? QUESTION : `/start ad_${pick(CHANNELS, 0)}`);
}

/**
 * A whole update of about 300 bytes, as JSON. Of 100 consecutive ids, 10 are starts from a channel, 20 other commands,
 * 20 buttons, 3 inline queries, 2 checkouts, 2 payments and 43 plain texts.
 */
export function mixedUpdate(id: number, user: number, date: number): string {
  const place = id % 100;
  const turn = Math.floor(id / 100) + place;
  if (place < 10) return textUpdate(id, user, date, `/start ad_${pick(CHANNELS, turn)}`);
  if (place < 30) return textUpdate(id, user, date, `/${pick(COMMANDS.slice(1), turn)}`);
  if (place >= 57) return textUpdate(id, user, date, QUESTION);
  if (place < 50) return buttonUpdate(id, user, date);
  if (place < 53) return queryUpdate(id, user, 'inline_query', '"query":"weather","offset":"","chat_type":"sender"');

  const invoice = `"currency":"${place % 2 ? 'XTR' : 'USD'}","total_amount":${50 * (1 + (turn % 9))},"invoice_payload":"order"`;
  if (place < 55) return queryUpdate(id, user, 'pre_checkout_query', invoice);
  const payment = `"successful_payment":{${invoice},"telegram_payment_charge_id":"charge${id}"}`;
  return `{"update_id":${id},"message":${message(id, user, date, payment)}}`;
}
