import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import { fetchJson } from '@/components/ui/polling';
import { paths } from '@/lib/paths';
import type { ImportRecord } from '@/lib/transfer/import/records';

const POLL_MS = 800;

const isReading = ({ state }: ImportRecord): boolean => state === 'reading';

/** The imports that the server is reading. They outlast the page, so one begun before a reload is followed too. */
export function useReading(siteId: string, imports: ImportRecord[], isUploading: boolean): ImportRecord[] {
  const router = useRouter();
  const [polled, setPolled] = useState<ImportRecord[] | null>(null);
  const isActive = isUploading || imports.some(isReading);

  useEffect(() => {
    if (!isActive) return;
    let isStopped = false;
    async function poll(): Promise<void> {
      const reply = await fetchJson<{ rows: ImportRecord[] }>(paths.api(`/sites/${siteId}/imports`));
      if (isStopped) return;
      const reading = reply?.rows.filter(isReading);
      if (reading) setPolled(reading);
      if (reading?.length === 0 && !isUploading) router.refresh();
      timer = setTimeout(poll, POLL_MS);
    }
    let timer = setTimeout(poll, POLL_MS);
    return () => {
      isStopped = true;
      clearTimeout(timer);
      setPolled(null);
    };
  }, [isActive, isUploading, router, siteId]);

  return isActive ? (polled ?? imports.filter(isReading)) : [];
}
