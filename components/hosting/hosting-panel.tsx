export function HostingPanel() {
  return null;
}
