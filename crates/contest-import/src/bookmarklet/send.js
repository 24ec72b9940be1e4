// The bookmarklet. Its lines are joined into one, so every statement needs its semicolon and every
// comment a line of its own.
void (async () => {
  const notice = document.createElement('div');
  notice.id = 'contest-notice';
  notice.style.cssText =
    'position:fixed;z-index:99999;top:1em;right:1em;padding:1em;background:#222;color:#fff';
  document.body.append(notice);
  const say = (text) => { notice.textContent = 'contest: ' + text; };
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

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
    const reply = await fetch('LISTENER_ADDRESS', { method: 'POST', body: copy.outerHTML })
      .catch(() => {
        throw new Error('no answer; is contest watch or contest listen running? Safari cannot ' +
          'reach it, and Chrome only if this site may reach this device');
      });
    return reply.ok;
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

  const onAtCoder = async () => {
    if (document.querySelector('#task-statement') && !/_print$/.test(location.pathname)) {
      return sendOne(document.documentElement, location.href);
    }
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
    say(error.message);
  }
  await pause(5000);
  notice.remove();
})();
