/** Unlike `navigator.clipboard`, this also works over plain HTTP. */
export function copyText(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('copy', supply, { capture: true });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else copies without a secure context
  const isCopied = document.execCommand('copy');
  removeEventListener('copy', supply, { capture: true });
  return isCopied;
}
