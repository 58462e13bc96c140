// Recording is apart from the main entry, so that reading a file needs nothing native.
export { prepareRecorder, recordTrace, type Recording, type RecordOptions } from './record/record-trace.js';
export type { Findings, Recorder, RecorderOptions } from './record/recorder.js';
