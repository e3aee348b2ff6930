export { sendStore } from './send-store.ts';
