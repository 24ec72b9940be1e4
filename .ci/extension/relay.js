// @ts-check
// Passes the userscript's requests to the background, and has that poll while a page is open.

setInterval(() => chrome.runtime.sendMessage('poll'), 1000);

addEventListener('message', async (event) => {
  if (event.data.request) event.ports[0].postMessage(await chrome.runtime.sendMessage(event.data.request));
});
