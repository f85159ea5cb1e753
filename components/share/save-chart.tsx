export function SaveChart(_props: { title: string }) {
  return null;
}
