import { toast } from './toast';

/** Copies, and says so with `done`, or what to do `instead`. Unlike `navigator.clipboard`, it works over plain HTTP. */
export function copyText(text: string, done: string, instead: string): void {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('copy', supply, { capture: true });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else copies without a secure context
  const isCopied = document.execCommand('copy');
  removeEventListener('copy', supply, { capture: true });
  if (isCopied) toast(done, 'success');
  else toast(`The browser did not allow copying. ${instead}`, 'error');
}
