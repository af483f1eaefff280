export { readRoster } from './roster/read';
