/** Tabs of one browser tell each other that something was changed, and nothing more. */
const CHANNEL_NAME = 'footfall-changes';

let channel: BroadcastChannel | undefined;

function openChannel(): BroadcastChannel {
  return (channel ??= new BroadcastChannel(CHANNEL_NAME));
}

export function announceChange(): void {
  openChannel().postMessage(null);
}

/** For a change whose reply was lost. This tab cannot tell either what is stored, and only hears another channel object. */
export function announcePossibleChange(): void {
  const sender = new BroadcastChannel(CHANNEL_NAME);
  sender.postMessage(null);
  sender.close();
}

export function onChangeInOtherTab(listener: () => void, options: AddEventListenerOptions): void {
  openChannel().addEventListener('message', listener, options);
}
