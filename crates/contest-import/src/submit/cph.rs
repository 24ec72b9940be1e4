//! Answers the poll of the cph-submit extension, as the editor plug-in cph would.
//!
//! The extension submits whatever it gets, so a solution is given out once. A web page can make a
//! request without an `Origin`, as for an image, but not one with the extension's header.

use super::Snapshot;
use crate::http::{self, FORBIDDEN, OK, PATIENCE, Refusal, Reply, Request, Server};
use anyhow::Result;
use contest_workspace::Url;
use serde_json::json;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub const PORT: u16 = 27121;
/// The extension polls every 3 s, so it gets two chances.
const WAIT: Duration = Duration::from_millis(6500);
const JSON: &str = "Content-Type: application/json\r\nCache-Control: no-store\r\n";

pub struct Solution<'a> {
    pub name: &'a str,
    pub url: &'a Url,
    pub code: &'a str,
    /// Codeforces' number for the language, which the extension wants for CSES too.
    pub language: u32,
    pub sources: Snapshot,
}

/// A solution that is waiting for the extension.
pub struct Waiting {
    server: Arc<Poll>,
    sent: mpsc::Receiver<()>,
    pub port: u16,
}

struct Poll {
    /// `None` once it has been given out or taken back.
    message: Mutex<Option<String>>,
    sources: Snapshot,
    receipt: Sender<()>,
}

/// The error is that of a port which is taken.
pub fn offer(solution: Solution, port: u16) -> Result<Waiting> {
    let message = json!({
        "empty": false,
        "problemName": solution.name,
        "url": solution.url.to_string(),
        "sourceCode": solution.code,
        "languageId": solution.language,
    });
    let (receipt, sent) = mpsc::channel();
    let message = Mutex::new(Some(message.to_string()));
    let server = Arc::new(Poll { message, sources: solution.sources, receipt });
    let port = http::start(port, server.clone())?;
    Ok(Waiting { server, sent, port })
}

impl Waiting {
    /// Returns whether the extension has fetched it. If it has not, it never will.
    pub fn wait(self) -> bool {
        if self.sent.recv_timeout(WAIT).is_ok() {
            return true;
        }
        let is_being_sent = self.server.take().is_none();
        is_being_sent && self.sent.recv_timeout(PATIENCE).is_ok()
    }
}

impl Poll {
    fn take(&self) -> Option<String> {
        self.message.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Server for Poll {
    fn answer(&self, request: Request) -> Result<Reply, Refusal> {
        request.refuse_web_pages()?;
        let is_poll = request.method == "GET" && request.path == "/getSubmit";
        if !is_poll || request.header("cph-submit") != Some("true") {
            return Err(Refusal::new(FORBIDDEN, "a request that is not the extension's"));
        }
        if self.sources.is_current()
            && let Some(message) = self.take()
        {
            return Ok(Reply {
                receipt: Some(self.receipt.clone()),
                ..Reply::new(OK, JSON, message)
            });
        }
        Ok(Reply::new(OK, JSON, r#"{"empty":true}"#))
    }
}
