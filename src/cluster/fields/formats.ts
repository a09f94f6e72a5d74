export { formats } from '../schema/formats';
