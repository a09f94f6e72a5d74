export { createFromTable } from '../transfer/csv/create-from-table';
