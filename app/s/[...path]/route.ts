export { handleRoute as GET, handleRoute as OPTIONS, handleRoute as POST } from '@/lib/server/route-handler';
