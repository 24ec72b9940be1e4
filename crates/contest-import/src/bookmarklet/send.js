// The bookmarklet, and the body of the userscript. For the bookmarklet its lines are joined into one,
// so every statement needs its semicolon and every comment a line of its own.
void (async () => {
  const isUserscript = IS_USERSCRIPT;
  const addsOpenedTasks = ADDS_OPENED_TASKS;

  const notice = document.createElement('div');
  notice.id = 'contest-notice';
  notice.style.cssText =
    'position:fixed;z-index:99999;top:1em;right:1em;padding:1em;background:#222;color:#fff';
  const say = (text) => {
    notice.textContent = 'contest: ' + text;
    document.body.append(notice);
  };
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  // Resolves to the listener's reply. A userscript asks through its manager, which no browser blocks.
  const post = async (url, body) => {
    try {
      if (isUserscript) {
        const reply = await new Promise((onload, onerror) => {
          GM_xmlhttpRequest({ method: 'POST', url, data: body, onload, onerror });
        });
        return { ok: reply.status === 200, text: reply.responseText };
      }
      const reply = await fetch(url, { method: 'POST', body });
      return { ok: reply.ok, text: await reply.text() };
    } catch {
      throw new Error('no answer; is contest watch or contest listen running? Safari cannot ' +
        'reach it, and Chrome only if this site may reach this device');
    }
  };

  // AtCoder answers 429 to requests that come too fast.
  const download = async (url) => {
    let reply = await fetch(url);
    for (let tries = 1; reply.status === 429 && tries < 5; tries++) {
      await pause(500 * tries);
      reply = await fetch(url);
    }
    if (!reply.ok) throw new Error(url + ' answered ' + reply.status);
    return new DOMParser().parseFromString(await reply.text(), 'text/html');
  };

  // Sends a copy of the element that holds a task, and resolves to whether the task was added.
  const send = async (holder, url) => {
    const copy = holder.cloneNode(true);
    // These hold the user's name and token. MathJax keeps each formula's TeX in a script.
    copy.querySelectorAll('script:not([type^="math/tex"]), form, nav')
      .forEach((element) => element.remove());
    // Reading HTML drops one line break after each <pre>, which must not be a sample's own.
    copy.querySelectorAll('pre').forEach((pre) => pre.prepend('\n'));
    const address = document.createElement('meta');
    address.setAttribute('property', 'og:url');
    address.content = url;
    copy.append(address);
    return (await post('PAGE_ADDRESS', copy.outerHTML)).ok;
  };

  const sendOne = async (holder, url) => {
    say(await send(holder, url) ? 'added the task' : 'not added; see the terminal');
  };

  // `sendTask` resolves to whether its task was added.
  const sendAll = async (tasks, sendTask) => {
    if (!tasks.length) throw new Error('the contest shows no tasks yet');
    let added = 0;
    for (const task of tasks) {
      say('sending task ' + (tasks.indexOf(task) + 1) + ' of ' + tasks.length);
      if (await sendTask(task)) added++;
    }
    say('added ' + added + ' of ' + tasks.length + ' tasks');
  };

  // Puts the solution that `contest submit` has ready into AtCoder's form. It never presses Submit.
  const fillForm = async (contest) => {
    const taskField = document.querySelector('select[name="data.TaskScreenName"]');
    const textField = document.querySelector('#plain-textarea');
    if (!taskField || !textField) throw new Error('this page has no form to fill in');
    const task = taskField.value;
    const reply = await post('SOLUTION_ADDRESS', contest + '/' + task);
    if (!reply.ok) throw new Error(reply.text);
    const { code, language } = JSON.parse(reply.text);

    // Each task has a list of languages of its own.
    let isRustChosen = false;
    for (const list of document.querySelectorAll('#select-lang select, select[name="data.LanguageId"]')) {
      const rust = [...list.options].find((option) => option.value === String(language));
      if (!rust) continue;
      list.value = rust.value;
      list.dispatchEvent(new Event('change', { bubbles: true }));
      isRustChosen = true;
    }
    const page = isUserscript ? unsafeWindow : window;
    if (page.ace) page.ace.edit('editor').setValue(code, -1);
    textField.value = code;

    // Choosing another task afterwards must not send this task's solution to it.
    textField.form.addEventListener('submit', (event) => {
      const text = page.ace ? page.ace.edit('editor').getValue() : textField.value;
      if (taskField.value === task || text !== code) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      say('this is the solution of ' + task + ', and another task is chosen');
    }, true);
    say('filled in ' + task + (isRustChosen ? '; press Submit' : '; choose Rust, and press Submit'));
  };

  const onAtCoder = async () => {
    const submitPage = location.pathname.match(/^\/contests\/([^/]+)\/submit\/?$/);
    if (submitPage) return fillForm(submitPage[1]);
    const isTask = document.querySelector('#task-statement') && !/_print$/.test(location.pathname);
    if (isTask && (addsOpenedTasks || !isUserscript)) {
      return sendOne(document.documentElement, location.href);
    }
    if (isUserscript) return;
    const contest = location.pathname.match(/^\/contests\/[^/]+/);
    if (!contest) throw new Error('open a task or a contest first');
    const tasks = contest[0] + '/tasks/';
    const list = await download(contest[0] + '/tasks');
    const paths = [...list.querySelectorAll('a[href]')]
      .map((link) => new URL(link.getAttribute('href'), location.href).pathname)
      .filter((path) => path.startsWith(tasks) && /^[^/]+$/.test(path.slice(tasks.length)));
    const urls = [...new Set(paths)].map((path) => location.origin + path);
    return sendAll(urls, async (url) => {
      const page = await download(url).catch(() => null);
      return page && send(page.documentElement, url);
    });
  };

  // Only the statements are sent, since the rest of a page names the user.
  const onCodeforces = async () => {
    const site = 'https://codeforces.com';
    const holders = (page) => [...page.querySelectorAll('.problemindexholder')];
    const round = location.pathname.match(/^(\/group\/[^/]+)?\/(contest|gym)\/\d+/);
    const problem = (holder) => site + round[0] + '/problem/' + holder.getAttribute('problemindex');
    const [shown] = holders(document);
    if (shown && !/\/problems\/?$/.test(location.pathname)) {
      return sendOne(shown, round ? problem(shown) : site + location.pathname);
    }
    if (!round) throw new Error('open a problem or a round first');
    const page = shown ? document : await download(round[0] + '/problems');
    return sendAll(holders(page), (holder) => send(holder, problem(holder)));
  };

  try {
    // Any page that this runs in could see the secret.
    const isLocal = /^(localhost|127\.0\.0\.1)$/.test(location.hostname);
    const isAtCoderPath = location.pathname.startsWith('/contests/');
    if (location.hostname === 'atcoder.jp' || isLocal && isAtCoderPath) {
      await onAtCoder();
    } else if (/(^|\.)codeforces\.com$/.test(location.hostname) || isLocal) {
      await onCodeforces();
    } else {
      say('this works on atcoder.jp and codeforces.com');
    }
  } catch (error) {
    // The userscript runs on every visit, when mostly nothing is waiting for it.
    if (!isUserscript) say(error.message);
  }
  await pause(5000);
  notice.remove();
})();
