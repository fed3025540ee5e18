import type { ReactNode } from 'react';
import { Frame } from '@/components/frame/frame';
import { PageMissing } from '@/components/frame/page-missing';

export default function NotFound(): ReactNode {
  return (
    <Frame width="form">
      <PageMissing />
    </Frame>
  );
}
