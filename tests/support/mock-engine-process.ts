import { startMockEngine } from './mock-engine';

// A mock for `fork`: takes its options as JSON, sends its URL back, and leaves with its parent.
const { url } = await startMockEngine(JSON.parse(process.argv[2] ?? '{}'));
process.send?.(url);
process.on('disconnect', () => process.exit());
