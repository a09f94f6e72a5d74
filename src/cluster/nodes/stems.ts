export { nodePrefixOf as stemOf, trailingNumber } from './node-prefixes';
