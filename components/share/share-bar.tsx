export function ShareBar() {
  return null;
}
