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
  const { id: tabId = chrome.tabs.TAB_ID_NONE } = await chrome.tabs.create({ url: `${site}${contest}/submit` });
  // A local page can finish loading before a listener for that is in place, so the tab is asked instead.
  while ((await chrome.tabs.get(tabId)).status !== 'complete') {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  await chrome.scripting.executeScript({ target: { tabId }, func: fillAndSubmit, args: [message] });
}

chrome.runtime.onMessage.addListener((request, _sender, respond) => {
  if (request === 'poll') {
    // Mostly nothing listens.
    poll().catch(() => {});
    respond(null);
    return false;
  }
  fetch(request.url, { method: request.method, body: request.data })
    .then(async (reply) => respond({ status: reply.status, responseText: await reply.text() }))
    .catch(() => respond(null));
  return true;
});
