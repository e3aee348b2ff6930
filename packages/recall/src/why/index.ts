export { attribute, type Credit, type Match, type Subject } from './attribute.ts';
