// biome-ignore lint/style/noRestrictedImports: the bundler puts a network call in place of each, so no server code comes along
export { getProbeMode, listEndpointModels, startProbe, stopProbe } from '@/app/actions/probe';

export const SERVER_LOST = 'The Tokenbill server did not answer. Check that it is still running.';
