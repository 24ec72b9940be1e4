//! A loopback HTTP server that takes problems from a browser extension, a local program or the
//! bookmarklet, and from no other web page.
//!
//! A web page cannot send JSON to another origin without a preflight, which is never granted; it
//! always sends its `Origin`; and if it rebinds its own name to this machine, that name is the `Host`.
//! The bookmarklet does run in a web page, so it is known by the secret in its path.

use crate::{Import, bookmarklet, companion, page};
use anyhow::{Context, Result};
use contest_base::files;
use contest_base::units::Bytes;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

pub const BODY_LIMIT: Bytes = Bytes::mebi(16);
const HEAD_LIMIT: u64 = 16 << 10;
const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(5);
/// The extension waits 500 ms, so after this long a message is acknowledged before it is dealt with.
const REPLY_WITHIN: Duration = Duration::from_millis(250);

const FORBIDDEN: &str = "403 Forbidden";

/// Lets the bookmarklet read our reply, from whichever page it runs in.
const FOR_ANY_PAGE: &str =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Private-Network: true\r\n";
/// The headers of the page that shows the secret.
const FOR_NO_OTHER_PAGE: &str = "Content-Type: text/html; charset=utf-8\r\n\
    Cache-Control: no-store\r\nX-Frame-Options: DENY\r\nCross-Origin-Resource-Policy: same-origin\r\n";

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
        let text = files::clean(str::from_utf8(body).context("the message is not UTF-8")?);
        match self {
            Self::Companion(_) => companion::read(&text),
            Self::Page(_) => page::read_sent(&text).context("the bookmarklet's page"),
        }
    }
}

/// Starts listening, and returns the port with the stream of what arrives.
pub fn listen(port: u16) -> Result<(u16, Receiver<Event>)> {
    let listeners = bind(port)?;
    let port = listeners[0].local_addr()?.port();
    let (sender, events) = mpsc::channel();
    for listener in listeners {
        // Each connection holds one clone of this, which counts them.
        let sender = Arc::new(sender.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if Arc::strong_count(&sender) <= MAX_CONNECTIONS {
                    let sender = Arc::clone(&sender);
                    std::thread::spawn(move || serve(&stream, &sender));
                }
            }
        });
    }
    Ok((port, events))
}

/// `localhost` may mean either loopback address to a browser, so both have to be ours.
fn bind(port: u16) -> Result<Vec<TcpListener>> {
    let taken = |address| {
        format!("cannot listen on port {port} of {address}; is another listener running?")
    };
    loop {
        let first =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| taken("127.0.0.1"))?;
        match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
            Ok(second) => return Ok(vec![first, second]),
            // The machine has no IPv6.
            Err(error) if error.kind() != ErrorKind::AddrInUse => return Ok(vec![first]),
            // The system chose the port, and can choose another.
            Err(_) if port == 0 => {}
            Err(error) => return Err(error).context(taken("[::1]")),
        }
    }
}

/// What a request that was let in asks for.
enum Request {
    Deliver(Message),
    /// A browser asks whether the bookmarklet may send a page.
    Preflight,
    /// The page that offers the bookmarklet.
    Bookmarklet,
}

fn serve(mut stream: &TcpStream, events: &Sender<Event>) -> std::io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    // Browsers open connections that they never use, which are not worth a word.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let deliver = |message, patience| {
        let (sender, verdict) = mpsc::channel();
        events.send(Event::Message(message, sender)).ok();
        if verdict.recv_timeout(patience) == Ok(false) { "400 Bad Request" } else { "200 OK" }
    };
    let reply = match read_request(stream) {
        Ok(Request::Deliver(page @ Message::Page(_))) => {
            reply(deliver(page, PATIENCE), FOR_ANY_PAGE, "")
        }
        Ok(Request::Deliver(message)) => reply(deliver(message, REPLY_WITHIN), "", ""),
        Ok(Request::Preflight) => reply("200 OK", FOR_ANY_PAGE, ""),
        Ok(Request::Bookmarklet) => match bookmarklet::offer(stream.local_addr()?.port()) {
            Ok(page) => reply("200 OK", FOR_NO_OTHER_PAGE, &page),
            Err(error) => {
                events.send(Event::Refused(format!("to show the bookmarklet: {error:#}"))).ok();
                reply("500 Internal Server Error", "", "")
            }
        },
        Err(Refusal { status, cause }) => {
            events.send(Event::Refused(cause)).ok();
            reply(status, "", "")
        }
    };
    stream.write_all(reply.as_bytes())?;
    // Closing with unread data would reset the connection, and the reply could be lost.
    stream.shutdown(Shutdown::Write)?;
    std::io::copy(&mut stream.take(4 * BODY_LIMIT.0), &mut std::io::sink()).map(drop)
}

fn reply(status: &str, headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    )
}

fn read_request(stream: &TcpStream) -> Result<Request, Refusal> {
    let mut reader = BufReader::new(stream);
    let head = Head::read(&mut reader)?;
    let host = head.header("host").unwrap_or_default();
    let name =
        host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
    if !["localhost", "127.0.0.1", "[::1]"].contains(&name) {
        return Err(Refusal::new(FORBIDDEN, format!("a request for the host {host:?}")));
    }
    if let Some(secret) = head.path.strip_prefix(bookmarklet::PAGE_PATH) {
        if !bookmarklet::is_secret(secret) {
            let cause = "a page with the wrong secret; if it was yours, add the bookmarklet again";
            return Err(Refusal::new(FORBIDDEN, cause));
        }
        return match &*head.method {
            "OPTIONS" => Ok(Request::Preflight),
            _ => Ok(Request::Deliver(Message::Page(head.posted_body(reader)?))),
        };
    }
    let extensions = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
    let is_web_page = |origin: &&str| !extensions.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = head.header("origin").filter(is_web_page) {
        return Err(Refusal::new(FORBIDDEN, format!("a request from the web page {origin:?}")));
    }
    let kind = head.header("content-type").and_then(|kind| kind.split(';').next()).map(str::trim);
    match &*head.method {
        "GET" if head.path == bookmarklet::OFFER_PATH => Ok(Request::Bookmarklet),
        "POST" if kind != Some("application/json") => {
            Err(Refusal::new("415 Unsupported Media Type", "a body that is not application/json"))
        }
        _ => Ok(Request::Deliver(Message::Companion(head.posted_body(reader)?))),
    }
}

struct Refusal {
    status: &'static str,
    /// Words that follow "refused".
    cause: String,
}

impl Refusal {
    fn new(status: &'static str, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }

    fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::new("400 Bad Request", format!("a malformed request: {cause}"))
    }
}

struct Head {
    method: String,
    path: String,
    /// Names and values in lower case.
    headers: HashMap<String, String>,
}

impl Head {
    fn read(reader: impl BufRead) -> Result<Self, Refusal> {
        let (mut reader, mut bytes) = (reader.take(HEAD_LIMIT), Vec::new());
        while reader.read_until(b'\n', &mut bytes).map_err(Refusal::malformed)? > "\r\n".len() {}
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(&bytes).map_err(Refusal::malformed)?.is_partial() {
            return Err(Refusal::malformed("its head is unfinished or too long"));
        }
        let headers = request.headers.iter().map(|header| {
            (
                header.name.to_lowercase(),
                String::from_utf8_lossy(header.value).trim().to_lowercase(),
            )
        });
        Ok(Self {
            method: request.method.unwrap_or_default().into(),
            path: request.path.unwrap_or_default().into(),
            headers: headers.collect(),
        })
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    fn posted_body(&self, mut reader: BufReader<&TcpStream>) -> Result<Vec<u8>, Refusal> {
        if self.method != "POST" {
            return Err(Refusal::new("405 Method Not Allowed", "a request that is not a POST"));
        }
        let length = self.header("content-length").and_then(|length| length.parse::<u64>().ok());
        let length =
            length.ok_or(Refusal::new("411 Length Required", "a body of unknown length"))?;
        if length > BODY_LIMIT.0 {
            let cause = format!("a body larger than the limit of {BODY_LIMIT}");
            return Err(Refusal::new("413 Content Too Large", cause));
        }
        if self.header("expect").is_some() {
            let go_on = b"HTTP/1.1 100 Continue\r\n\r\n";
            reader.get_mut().write_all(go_on).map_err(Refusal::malformed)?;
        }
        let mut body = vec![0; length as usize];
        reader.read_exact(&mut body).map_err(Refusal::malformed)?;
        Ok(body)
    }
}
