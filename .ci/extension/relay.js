// @ts-check
// Passes the userscript's requests to the background, and has that poll while a page is open.

async function askToPoll() {
  await chrome.runtime.sendMessage('poll');
  // Tells the page that the whole extension is running.
  document.documentElement.dataset.hasExtension = 'true';
}

askToPoll();
setInterval(askToPoll, 1000);

addEventListener('message', async (event) => {
  if (event.data.request) event.ports[0].postMessage(await chrome.runtime.sendMessage(event.data.request));
});
