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

export function pythonRecipe(target: Target): string {
  return `# footfall.py
import json, logging, os, queue, threading, time, urllib.request

URL = "${intake(target, 'updates')}"
HEADERS = {"Authorization": "Bearer " + os.environ["FOOTFALL_KEY"], "Content-Type": "application/json"}
waiting = queue.Queue(10_000)

def count(update):
    """Call with every update as a dict. Never blocks.
    aiogram: update.model_dump(). python-telegram-bot: update.to_dict().
    """
    try:
        waiting.put_nowait(update)
    except queue.Full:
        logging.warning("footfall: the queue is full, so an update was dropped")

def flush(timeout=5):
    """Call before the process exits."""
    deadline = time.monotonic() + timeout
    while waiting.unfinished_tasks and time.monotonic() < deadline:
        time.sleep(0.05)

def send(batch):
    for attempt in range(10):
        try:
            request = urllib.request.Request(URL, json.dumps(batch, default=str).encode(), HEADERS)
            return urllib.request.urlopen(request, timeout=10).close()
        except Exception as error:
            logging.warning("footfall: %s", error)
            if getattr(error, "code", None) in (400, 413):  # The same batch would be refused again.
                break
            time.sleep(0.5 * 2**attempt)
    logging.warning("footfall: gave up on %d updates", len(batch))

def work():
    while True:
        batch = [waiting.get()]
        while len(batch) < 100 and not waiting.empty():
            batch.append(waiting.get())
        send(batch)
        for _ in batch:
            waiting.task_done()

threading.Thread(target=work, daemon=True).start()`;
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
