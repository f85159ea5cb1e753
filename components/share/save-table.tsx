export function SaveTable(_props: { header: string[]; rows: string[][] }) {
  return null;
}
