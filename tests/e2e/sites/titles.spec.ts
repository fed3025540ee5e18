import { addSite, openDashboard } from '@/tests/support/dashboard-page';
import { expect, test } from '@/tests/support/e2e';
import { upload } from '@/tests/support/imports';

test('a long title, which pushes its address out of the row, has both in a tooltip', async ({ owner, server }) => {
  const title = 'A title that goes on and on. '.repeat(5).trim();
  const site = await addSite(server, [{ page: '/long' }]);
  await upload(server, `/sites/${site.id}/imports`, `url,title,time\n/long,${title},12\n`);
  await openDashboard(owner, `/sites/${site.id}`);
  await expect(owner.getByRole('link', { name: title })).toHaveAttribute('title', `${title}\n/long`);
});
