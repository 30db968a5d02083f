// Writes requests as commands for a POSIX shell.

/** @param {string | URL} word */
function quote(word) {
  return `'${String(word).replaceAll("'", "'\\''")}'`;
}

/** @param {URL} url */
export function curlGet(url) {
  return `curl -sS ${quote(url)}`;
}

/**
 * @param {URL} url
 * @param {string} body The bytes to send, `@FILE`, or `@-` for standard input.
 */
export function curlPost(url, body) {
  return `${curlGet(url)} \\\n  --data-binary ${quote(body)}`;
}
