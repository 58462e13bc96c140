export { assessFiles, type AssessFilesOptions } from './report/assess-files.js';
