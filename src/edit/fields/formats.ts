export { formats } from '../../spec/formats';
