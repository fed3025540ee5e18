/** Tabs of one browser tell each other that something was changed, and nothing more. */
let channel: BroadcastChannel | undefined;

function openChannel(): BroadcastChannel {
  return (channel ??= new BroadcastChannel('footfall-changes'));
}

export function announceChange(): void {
  openChannel().postMessage(null);
}

export function onChangeInOtherTab(listener: () => void, options: AddEventListenerOptions): void {
  openChannel().addEventListener('message', listener, options);
}
