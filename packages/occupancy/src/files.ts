export { assessFiles, type AssessFilesOptions } from './report/assess-files.js';
export { occupancyKind, renderOccupancy } from './report/kind.js';
