//! The solution that `submit` has put up for the submit page to fetch.
//!
//! It is a file beside the bookmarklet's secret, because the port that the browser asks at may belong
//! to a `watch` in another terminal. The page has to know the secret and to name the task.

use super::Snapshot;
use crate::bookmarklet::{self, FOR_ANY_PAGE};
use crate::http::{self, FORBIDDEN, NOT_FOUND, OK, Refusal, Reply, Request, Server};
use anyhow::{Context, Result};
use contest_base::files;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

/// Where a page asks for its task's solution. The secret follows.
pub(crate) const PATH: &str = "/solution/";
/// How long `submit` waits for the page to load.
const WAIT: Duration = Duration::from_secs(8);
/// How long a running listener goes on giving it out, as after a log-in or a reload.
const LIFETIME: Duration = Duration::from_secs(10 * 60);

#[derive(Serialize, Deserialize)]
pub struct Offer {
    /// Such as `abc499/abc499_c`.
    pub task: String,
    pub code: String,
    /// The judge's number for Rust.
    pub language: Option<u32>,
    pub sources: Snapshot,
    pub made: SystemTime,
}

fn offer_path() -> Result<PathBuf> {
    Ok(bookmarklet::private_folder()?.join("offer.json"))
}

/// The file that says when the offer that was last fetched had been made.
fn receipt_path() -> Result<PathBuf> {
    Ok(bookmarklet::private_folder()?.join("offer-fetched.json"))
}

impl Offer {
    /// Takes the place of any earlier offer, and sees to it that the port is listened on.
    pub fn put_up(&self, port: u16) -> Result<()> {
        let path = offer_path()?;
        let write = || -> Result<()> {
            bookmarklet::private_file(&serde_json::to_string(self)?)?.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", files::with_slashes(&path)))?;
        // If the port is taken, that is most likely by our own listener, which serves the file too.
        http::start(port, Arc::new(OnlyOffers)).ok();
        Ok(())
    }

    /// Returns whether a page has fetched it.
    pub fn wait(&self) -> Result<bool> {
        let (receipt, start) = (receipt_path()?, Instant::now());
        while start.elapsed() < WAIT {
            if files::recall(&receipt) == Some(self.made) {
                return Ok(true);
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(false)
    }
}

struct OnlyOffers;

impl Server for OnlyOffers {
    fn answer(&self, request: Request) -> Result<Reply, Refusal> {
        answer(request)
    }
}

/// Answers a request for [`PATH`], whose body is the page's task.
pub(crate) fn answer(request: Request) -> Result<Reply, Refusal> {
    bookmarklet::check_secret(request.path.strip_prefix(PATH).unwrap_or_default())?;
    if let Some(origin) = request.web_page() {
        let is_local = origin.strip_prefix("http://").is_some_and(http::is_loopback);
        if !is_local && origin != "https://atcoder.jp" {
            return Err(Refusal::new(FORBIDDEN, format!("to give a solution to {origin:?}")));
        }
    }
    if request.method == "OPTIONS" {
        return Ok(Reply::new(OK, FOR_ANY_PAGE, ""));
    }
    let task = request.posted_body()?;
    let none = |reason: &str| Ok(Reply::new(NOT_FOUND, FOR_ANY_PAGE, reason));

    let offer = offer_path().ok().and_then(|path| files::recall::<Offer>(&path));
    let Some(offer) = offer.filter(|offer| offer.made.elapsed().is_ok_and(|age| age < LIFETIME))
    else {
        return none("no solution is waiting; run contest submit");
    };
    if !offer.task.as_bytes().eq_ignore_ascii_case(&task) {
        return none("the solution that is waiting is for another task");
    }
    if !offer.sources.is_current() {
        return none("the solution has been saved since; run contest submit again");
    }
    if let Ok(receipt) = receipt_path() {
        files::remember(&receipt, &offer.made);
    }
    let body = json!({ "code": offer.code, "language": offer.language });
    Ok(Reply::new(OK, FOR_ANY_PAGE, body.to_string()))
}
