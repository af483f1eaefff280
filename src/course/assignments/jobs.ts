export { descriptionNodes } from './description';
export { readAssignment } from './read';
