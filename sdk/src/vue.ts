import { onMounted, onUnmounted, shallowRef, type Ref } from 'vue';
import { currentCounts, loadFootfall, onCounts, type Counts } from './index';

export { trackEvent, type Counts, type EventAmount } from './index';

/**
 * The counts of the page in the address: null on the server and until they arrive. Given `src`, it also loads the
 * site's script, once however many components ask. Call it in `setup`.
 *
 * @example
 * const counts = useFootfall('https://stats.example.com/s/SITE_ID/t.js');
 * // <span>{{ counts?.pagePv ?? '…' }} views</span>
 */
export function useFootfall(src?: string): Readonly<Ref<Counts | null>> {
  const counts = shallowRef<Counts | null>(null);
  let stop: (() => void) | undefined;
  onMounted(() => {
    if (src) loadFootfall(src);
    counts.value = currentCounts();
    stop = onCounts((latest) => (counts.value = latest));
  });
  onUnmounted(() => stop?.());
  return counts;
}
