export { readAssignment } from './read';
