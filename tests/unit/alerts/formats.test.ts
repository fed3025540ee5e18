import { expect, test } from 'vitest';
import { formatOf } from '@/lib/alerts/channels/chats';

// These addresses are only read. Nothing is sent to them.
test.each([
  ['https://open.feishu.cn/open-apis/bot/v2/hook/x', 'feishu'],
  ['https://open.larksuite.com/open-apis/bot/v2/hook/x', 'feishu'],
  ['https://relay.example/lark/open-apis/bot/v2/hook/x', 'feishu'],
  ['https://oapi.dingtalk.com/robot/send?access_token=x', 'dingtalk'],
  ['https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=x', 'wecom'],
  ['https://hooks.slack.com/services/T1/B1/x', 'slack'],
  ['https://HOOKS.slack-gov.com/services/T1/B1/x', 'slack'],
  ['https://discord.com/api/webhooks/1/x', 'discord'],
  ['https://canary.discordapp.com/api/v10/webhooks/1/x-y_z?thread_id=2', 'discord'],
  ['https://discord.com/api/webhooks/1/x/slack', 'discord'],
  // Workflows take any JSON, and their owners have mapped Footfall's fields.
  ['https://hooks.slack.com/triggers/T1/1/x', 'footfall'],
  ['https://www.feishu.cn/flow/api/trigger-webhook/x', 'footfall'],
  ['https://example.com/api/webhooks/1/x', 'footfall'],
  ['https://notdiscord.com/api/webhooks/1/x', 'footfall'],
  ['https://example.com/services/alerts/footfall/x', 'footfall'],
  ['https://example.com/hook?next=/robot/send', 'footfall'],
])('%s gets the format %s', (url, format) => {
  expect(formatOf({ url })).toBe(format);
});

test('a format that was chosen wins over the address', () => {
  expect(formatOf({ url: 'https://example.com/robot/send', format: 'footfall' })).toBe('footfall');
});
