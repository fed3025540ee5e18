import type { Money } from '@/lib/common/money';
import type { TelegramSum } from '@/sdk/src/read-update';

export function fromTelegram({ currency, total }: TelegramSum): Money {
  return { currency, minor: total };
}
