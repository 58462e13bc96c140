/** The script of a report's page. Following a link to a result unfolds it and moves the keyboard there. */
function reveal(hash: string): void {
  const result = document.getElementById(hash.slice(1));
  if (!(result instanceof HTMLDetailsElement)) return;
  result.open = true;
  setTimeout(() => result.querySelector('summary')!.focus());
}

addEventListener('click', (event) => reveal((event.target as Element).closest('a')?.hash ?? ''));
reveal(location.hash);

export {};
