/** The ways to send a bot's updates. docs/bots.md prints the same text, and a test runs it from there. */
import { TEST_KIND } from '@/lib/bots/model/measured';
import { pathsUnder } from '@/lib/paths';

export interface Target {
  /** The instance's address, without a final slash. */
  url: string;
  botId: string;
  /** Known only as it is made. Without it, recipes read FOOTFALL_KEY from the environment. */
  key?: string;
}

const intake = ({ url, botId }: Target, route: string): string => pathsUnder(url).api(`/bots/${botId}/${route}`);

export function curlRecipe(target: Target): string {
  const event = JSON.stringify({ id: 'test-1', user: 'test-user', kind: TEST_KIND });
  const key = target.key ?? '$FOOTFALL_KEY';
  return `curl ${intake(target, 'events')} -H "Authorization: Bearer ${key}" -H "Content-Type: application/json" -d '${event}'`;
}

export function middlewareRecipe({ url, botId }: Target): string {
  return `import { footfall } from 'footfall-sdk/telegram';

// Before your other handlers, so that it sees every update.
bot.use(footfall({ url: '${url}', botId: '${botId}', key: process.env.FOOTFALL_KEY }));`;
}

export function pythonDownload({ url }: Target): string {
  return `curl -fO ${pathsUnder(url).pythonSdk}`;
}

export function pythonRecipe({ url, botId }: Target): string {
  return `import os
from footfall import Footfall

# app is aiogram's Dispatcher, or python-telegram-bot's Application.
counter = Footfall("${url}", "${botId}", os.environ["FOOTFALL_KEY"]).attach(app)`;
}

export function nginxRecipe(target: Target): string {
  return `location = /webhook {
    mirror /footfall;
    proxy_pass http://127.0.0.1:8080;  # your bot
}

location = /footfall {
    internal;
    # Anyone can post to a webhook. Copy only what has your secret_token ("" if you set none).
    if ($http_x_telegram_bot_api_secret_token != "YOUR_SECRET_TOKEN") { return 204; }
    proxy_pass ${intake(target, 'updates')};
    proxy_set_header Authorization "Bearer ${target.key ?? 'YOUR_FOOTFALL_KEY'}";
    proxy_set_header X-Telegram-Bot-Api-Secret-Token "";
    proxy_ssl_server_name on;
    proxy_connect_timeout 1s;
    proxy_send_timeout 1s;
    proxy_read_timeout 1s;
}`;
}
