/** Text copied from a README or a chat may still be in its code fence. Line numbers stay as they were. */
export function withoutFence(text: string): string {
  const body = text.trim();
  if (!body.startsWith('```') || !body.endsWith('\n```')) return text;
  return text.slice(0, text.lastIndexOf('```')).replace(/```.*/, '');
}
