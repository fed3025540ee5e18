export {
  handleRoute as DELETE,
  handleRoute as GET,
  handleRoute as PATCH,
  handleRoute as POST,
  handleRoute as PUT,
} from '@/lib/server/route-handler';
