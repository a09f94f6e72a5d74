export * from '../../yaml/secret-keys';
