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

  // Resolves to whether the task was added.
  const send = async (page, url) => {
    const copy = page.documentElement.cloneNode(true);
    // These hold the user's name and token.
    copy.querySelectorAll('script, form, nav').forEach((element) => element.remove());
    // Reading HTML drops one line break after each <pre>, which must not be a sample's own.
    copy.querySelectorAll('pre').forEach((pre) => pre.prepend('\n'));
    const address = page.createElement('meta');
    address.setAttribute('property', 'og:url');
    address.content = url;
    copy.append(address);
    const reply = await fetch('LISTENER_ADDRESS', { method: 'POST', body: copy.outerHTML })
      .catch(() => { throw new Error('no answer; is contest watch or contest listen running?'); });
    return reply.ok;
  };

  const sendContest = async () => {
    const contest = location.pathname.match(/^\/contests\/[^/]+/);
    if (!contest) throw new Error('open a task or a contest first');
    const tasks = contest[0] + '/tasks/';
    const list = await download(contest[0] + '/tasks');
    const paths = [...list.querySelectorAll('a[href]')]
      .map((link) => new URL(link.getAttribute('href'), location.href).pathname)
      .filter((path) => path.startsWith(tasks) && /^[^/]+$/.test(path.slice(tasks.length)));
    const urls = [...new Set(paths)].map((path) => location.origin + path);
    if (!urls.length) throw new Error('the contest shows no tasks yet');
    let added = 0;
    for (const url of urls) {
      say('sending task ' + (urls.indexOf(url) + 1) + ' of ' + urls.length);
      const page = await download(url).catch(() => null);
      if (page && await send(page, url)) added++;
    }
    say('added ' + added + ' of ' + urls.length + ' tasks');
  };

  try {
    const isTask = document.querySelector('#task-statement') && !/_print$/.test(location.pathname);
    // Any page that this runs in could see the secret.
    if (!/^(atcoder\.jp|localhost|127\.0\.0\.1)$/.test(location.hostname)) {
      say('this works on atcoder.jp');
    } else if (isTask) {
      say(await send(document, location.href) ? 'added the task' : 'not added; see the terminal');
    } else {
      await sendContest();
    }
  } catch (error) {
    say(error.message);
  }
  await pause(5000);
  notice.remove();
})();
