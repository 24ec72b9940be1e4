// @ts-check
// What a userscript manager gives to a script.

/** @param {{ method: string, url: string, data: string, onload: (reply: object) => void, onerror: () => void }} details */
function GM_xmlhttpRequest({ method, url, data, onload, onerror }) {
  const channel = new MessageChannel();
  channel.port1.onmessage = (event) => (event.data ? onload(event.data) : onerror());
  postMessage({ request: { method, url, data } }, '*', [channel.port2]);
}

var unsafeWindow = window;
