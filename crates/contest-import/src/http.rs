//! The little of HTTP that a browser on this machine needs in order to talk to us.
//!
//! It listens on loopback only. A web page can rebind its own name to this machine, but that name
//! is then the request's `Host`, so any request for another host is refused.

use anyhow::{Context, Result};
use contest_base::units::Bytes;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

pub const BODY_LIMIT: Bytes = Bytes::mebi(16);
const HEAD_LIMIT: u64 = 16 << 10;
const MAX_CONNECTIONS: usize = 64;
pub const PATIENCE: Duration = Duration::from_secs(5);

pub const OK: &str = "200 OK";
pub const FORBIDDEN: &str = "403 Forbidden";
pub const NOT_FOUND: &str = "404 Not Found";

pub struct Request<'a> {
    pub method: String,
    pub path: String,
    /// The one that it came in on.
    pub port: u16,
    /// Names and values in lower case.
    headers: HashMap<String, String>,
    reader: BufReader<&'a TcpStream>,
}

pub struct Reply {
    pub status: &'static str,
    /// Whole lines.
    pub headers: &'static str,
    pub body: String,
    /// Hears when the reply has been sent.
    pub receipt: Option<Sender<()>>,
}

impl Reply {
    pub fn new(status: &'static str, headers: &'static str, body: impl Into<String>) -> Self {
        Self { status, headers, body: body.into(), receipt: None }
    }
}

pub struct Refusal {
    pub status: &'static str,
    /// Words that follow "refused".
    pub cause: String,
}

impl Refusal {
    pub fn new(status: &'static str, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }

    fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::new("400 Bad Request", format!("a malformed request: {cause}"))
    }
}

pub trait Server: Send + Sync {
    fn answer(&self, request: Request) -> Result<Reply, Refusal>;

    fn note_refusal(&self, _cause: String) {}
}

/// Serves on other threads until the process ends, and returns the port.
pub fn start(port: u16, server: Arc<dyn Server>) -> Result<u16> {
    let listeners = bind(port)?;
    let port = listeners[0].local_addr()?.port();
    for listener in listeners {
        let server = Arc::clone(&server);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // Each connection holds one clone of the server, which counts them.
                if Arc::strong_count(&server) <= MAX_CONNECTIONS {
                    let server = Arc::clone(&server);
                    std::thread::spawn(move || serve(&stream, &*server));
                }
            }
        });
    }
    Ok(port)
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

fn serve(mut stream: &TcpStream, server: &dyn Server) -> std::io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    // Browsers open connections that they never use, which are not worth a word.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let reply = match Request::read(stream).and_then(|request| server.answer(request)) {
        Ok(reply) => reply,
        Err(Refusal { status, cause }) => {
            server.note_refusal(cause);
            Reply::new(status, "", "")
        }
    };
    let Reply { status, headers, body, receipt } = reply;
    let length = body.len();
    let text = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    );
    stream.write_all(text.as_bytes())?;
    // Closing with unread data would reset the connection, and the reply could be lost.
    stream.shutdown(Shutdown::Write)?;
    if let Some(receipt) = receipt {
        receipt.send(()).ok();
    }
    std::io::copy(&mut stream.take(4 * BODY_LIMIT.0), &mut std::io::sink()).map(drop)
}

impl<'a> Request<'a> {
    /// Reads up to the body.
    fn read(stream: &'a TcpStream) -> Result<Self, Refusal> {
        let mut reader = BufReader::new(stream);
        let mut head = Vec::new();
        let mut limited = reader.by_ref().take(HEAD_LIMIT);
        loop {
            let length = limited.read_until(b'\n', &mut head).map_err(Refusal::malformed)?;
            if length <= "\r\n".len() {
                break;
            }
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        if parsed.parse(&head).map_err(Refusal::malformed)?.is_partial() {
            return Err(Refusal::malformed("its head is unfinished or too long"));
        }
        let headers = parsed.headers.iter().map(|header| {
            (
                header.name.to_lowercase(),
                String::from_utf8_lossy(header.value).trim().to_lowercase(),
            )
        });
        let request = Self {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.unwrap_or_default().into(),
            port: stream.local_addr().map_err(Refusal::malformed)?.port(),
            headers: headers.collect(),
            reader,
        };
        let host = request.header("host").unwrap_or_default();
        if !is_loopback(host) {
            return Err(Refusal::new(FORBIDDEN, format!("a request for the host {host:?}")));
        }
        Ok(request)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    /// The `Origin`, unless it is a browser extension's.
    pub fn web_page(&self) -> Option<&str> {
        let extensions = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
        let origin = self.header("origin")?;
        if extensions.iter().any(|scheme| origin.starts_with(scheme)) { None } else { Some(origin) }
    }

    pub fn refuse_web_pages(&self) -> Result<(), Refusal> {
        match self.web_page() {
            Some(origin) => {
                Err(Refusal::new(FORBIDDEN, format!("a request from the web page {origin:?}")))
            }
            None => Ok(()),
        }
    }

    pub fn posted_body(mut self) -> Result<Vec<u8>, Refusal> {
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
            self.reader.get_mut().write_all(go_on).map_err(Refusal::malformed)?;
        }
        let mut body = vec![0; length as usize];
        self.reader.read_exact(&mut body).map_err(Refusal::malformed)?;
        Ok(body)
    }
}

/// Whether a host, which may have a port, is this machine.
pub fn is_loopback(host: &str) -> bool {
    let name =
        host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
    ["localhost", "127.0.0.1", "[::1]"].contains(&name)
}
