// @ts-check
// The extension's background. `.ci/browser` writes settings.json and the userscript beside it.

/** @typedef {{ empty: boolean, url: string, sourceCode: string, languageId: number }} Message */

/**
 * Runs in the submit page, as cph-submit's script does.
 * @param {Message} message
 */
function fillAndSubmit(message) {
  const form = document.forms[0];
  form.source.value = message.sourceCode;
  form.programTypeId.value = message.languageId;
  form.submittedProblemIndex.value = message.url.split('/problem/')[1];
  form.submit();
}

async function poll() {
  const { site, port } = await (await fetch('settings.json')).json();
  const reply = await fetch(`http://localhost:${port}/getSubmit`, { headers: { 'cph-submit': 'true' } });
  /** @type {Message} */
  const message = await reply.json();
  if (message.empty) return;
  const contest = new URL(message.url).pathname.split('/problem/')[0];
  const tab = await chrome.tabs.create({ url: `${site}${contest}/submit` });
  chrome.tabs.onUpdated.addListener(function whenLoaded(tabId, change) {
    if (tabId !== tab.id || change.status !== 'complete') return;
    chrome.tabs.onUpdated.removeListener(whenLoaded);
    chrome.scripting.executeScript({ target: { tabId }, func: fillAndSubmit, args: [message] });
  });
}

chrome.runtime.onMessage.addListener((request, _sender, respond) => {
  if (request === 'poll') {
    // Mostly nothing listens.
    poll().catch(() => {});
    return false;
  }
  fetch(request.url, { method: request.method, body: request.data })
    .then(async (reply) => respond({ status: reply.status, responseText: await reply.text() }))
    .catch(() => respond(null));
  return true;
});
