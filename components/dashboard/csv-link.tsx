import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { hrefWith, type Params } from '@/lib/common/view';
import { paths } from '@/lib/paths';

/** Downloads the owner API's route `path` as CSV. `of` names what it holds. */
export function CsvLink({ path, params, of }: { path: string; params: Params; of: string }): ReactNode {
  const label = useTranslations('ui.dashboard')('download', { subject: of });
  const href = hrefWith({ path: paths.api(path), params }, { format: 'csv' });
  return (
    <a
      href={href}
      download
      aria-label={label}
      title={label}
      className={buttonClass({ variant: 'ghost', size: 'icon' })}
    >
      <Download />
    </a>
  );
}
