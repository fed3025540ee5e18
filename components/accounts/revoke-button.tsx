import type { ReactNode } from 'react';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useAccountApi } from './use-account-api';

interface RevokeButtonProps {
  /** The API path to delete. */
  path: string;
  label: string;
  title: string;
  children: ReactNode;
}

export function RevokeButton({ path, ...rest }: RevokeButtonProps): ReactNode {
  const api = useAccountApi();
  return <ConfirmButton size="small" onConfirm={() => api.call('DELETE', path)} error={api.error} {...rest} />;
}
