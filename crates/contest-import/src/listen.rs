//! Takes problems from a browser extension, a local program or the bookmarklet, and from no other
//! web page.
//!
//! A web page cannot send JSON to another origin without a preflight, which is never granted, and it
//! always sends its `Origin`. The bookmarklet does run in a web page, so it is known by the secret in
//! its path.

use crate::bookmarklet::{self, FOR_ANY_PAGE};
use crate::http::{self, OK, PATIENCE, Refusal, Reply, Request, Server};
use crate::submit::offer;
use crate::{Import, companion, page};
use anyhow::{Context, Result};
use contest_base::files;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// The extension waits 500 ms, so after this long a message is acknowledged before it is dealt with.
const REPLY_WITHIN: Duration = Duration::from_millis(250);

/// The headers of the page that shows the secret.
const FOR_NO_OTHER_PAGE: &str = "Content-Type: text/html; charset=utf-8\r\n\
    Cache-Control: no-store\r\nX-Frame-Options: DENY\r\nCross-Origin-Resource-Policy: same-origin\r\n";

const SCRIPT: &str = "Content-Type: text/javascript; charset=utf-8\r\nCache-Control: no-store\r\n";

pub enum Event {
    /// What arrived, and where to say whether it was any good.
    Message(Message, Sender<bool>),
    Refused(String),
}

/// A request's body. The path that it was sent to tells which kind it is.
pub enum Message {
    /// Competitive Companion's JSON.
    Companion(Vec<u8>),
    /// A page's HTML, from the bookmarklet.
    Page(Vec<u8>),
}

impl Message {
    pub fn problems(&self) -> Result<Vec<Import>> {
        let (Self::Companion(body) | Self::Page(body)) = self;
        let text = files::clean(&files::to_text(body, "the message")?);
        match self {
            Self::Companion(_) => companion::read(&text),
            Self::Page(_) => page::read_sent(&text).context("the bookmarklet's page"),
        }
    }
}

/// Starts listening, and returns the port with the stream of what arrives.
pub fn listen(port: u16) -> Result<(u16, Receiver<Event>)> {
    let (sender, events) = mpsc::channel();
    Ok((http::start(port, Arc::new(Listener { events: sender }))?, events))
}

struct Listener {
    events: Sender<Event>,
}

impl Server for Listener {
    fn answer(&self, request: Request) -> Result<Reply, Refusal> {
        if let Some(secret) = request.path.strip_prefix(bookmarklet::PAGE_PATH) {
            bookmarklet::check_secret(secret)?;
            // A browser asks first whether the bookmarklet may send a page.
            if request.method == "OPTIONS" {
                return Ok(Reply::new(OK, FOR_ANY_PAGE, ""));
            }
            let status = self.deliver(Message::Page(request.posted_body()?), PATIENCE);
            return Ok(Reply::new(status, FOR_ANY_PAGE, ""));
        }
        if request.path.starts_with(offer::PATH) {
            return offer::answer(request);
        }

        request.refuse_web_pages()?;
        if let Some(path) = request.path.strip_prefix(bookmarklet::USERSCRIPT_PATH) {
            return Ok(Reply::new(OK, SCRIPT, bookmarklet::userscript(request.port, path)?));
        }
        if request.method == "GET" && request.path == bookmarklet::OFFER_PATH {
            let page = bookmarklet::offer(request.port).map_err(|error| {
                Refusal::new(
                    "500 Internal Server Error",
                    format!("to show the bookmarklet: {error:#}"),
                )
            })?;
            return Ok(Reply::new(OK, FOR_NO_OTHER_PAGE, page));
        }
        let kind = request.header("content-type").and_then(|kind| kind.split(';').next());
        if request.method == "POST" && kind.map(str::trim) != Some("application/json") {
            return Err(Refusal::new(
                "415 Unsupported Media Type",
                "a body that is not application/json",
            ));
        }
        let status = self.deliver(Message::Companion(request.posted_body()?), REPLY_WITHIN);
        Ok(Reply::new(status, "", ""))
    }

    fn note_refusal(&self, cause: String) {
        self.events.send(Event::Refused(cause)).ok();
    }
}

impl Listener {
    /// Returns the reply's status.
    fn deliver(&self, message: Message, patience: Duration) -> &'static str {
        let (sender, verdict) = mpsc::channel();
        self.events.send(Event::Message(message, sender)).ok();
        if verdict.recv_timeout(patience) == Ok(false) { "400 Bad Request" } else { OK }
    }
}
