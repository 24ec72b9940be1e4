//! A loopback HTTP server that takes one kind of request, and only from a browser extension or a
//! local program.
//!
//! A web page cannot send JSON to another origin without a preflight, which is never granted; it
//! always sends its `Origin`; and if it rebinds its own name to this machine, that name is the `Host`.

use crate::units::Bytes;
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Read, Write};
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

pub enum Event {
    /// A body, and where to say whether it was any good.
    Message(Vec<u8>, Sender<bool>),
    Refused(String),
}

type Refusal = (&'static str, String);

/// Starts listening, and returns the port with the stream of what arrives.
pub fn listen(port: u16) -> Result<(u16, Receiver<Event>)> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; is another listener running?"))?;
    let port = first.local_addr()?.port();
    let (sender, events) = mpsc::channel();
    // `localhost` may mean either address to the browser.
    for listener in
        [Some(first), TcpListener::bind((Ipv6Addr::LOCALHOST, port)).ok()].into_iter().flatten()
    {
        let sender = Arc::new(sender.clone());
        std::thread::spawn(move || {
            for stream in listener
                .incoming()
                .flatten()
                .filter(|_| Arc::strong_count(&sender) <= MAX_CONNECTIONS)
            {
                let sender = Arc::clone(&sender);
                std::thread::spawn(move || serve(&stream, &sender));
            }
        });
    }
    Ok((port, events))
}

fn serve(mut stream: &TcpStream, events: &Sender<Event>) -> std::io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let status = match read_request(stream) {
        Ok(body) => {
            let (sender, verdict) = mpsc::channel();
            events.send(Event::Message(body, sender)).ok();
            if verdict.recv_timeout(REPLY_WITHIN) == Ok(false) {
                "400 Bad Request"
            } else {
                "200 OK"
            }
        }
        Err((status, cause)) => {
            events.send(Event::Refused(cause)).ok();
            status
        }
    };
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    // Closing with unread data would reset the connection, and the reply could be lost.
    stream.shutdown(Shutdown::Write)?;
    std::io::copy(&mut stream.take(4 * BODY_LIMIT.0), &mut std::io::sink()).map(drop)
}

fn read_request(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    let malformed = |cause: &dyn std::fmt::Display| {
        ("400 Bad Request", format!("a malformed request: {cause}"))
    };
    let mut reader = BufReader::new(stream).take(HEAD_LIMIT);
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head).map_err(|error| malformed(&error))? > 2 {}
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(&head).map_err(|error| malformed(&error))?.is_partial() {
        return Err(malformed(&"its head is unfinished or too long"));
    }
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };

    let host = header("host").unwrap_or_default();
    let name =
        host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(&host);
    if !["localhost", "127.0.0.1", "[::1]"].contains(&name) {
        return Err(("403 Forbidden", format!("a request for the host {host:?}")));
    }
    let extensions = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
    if let Some(origin) = header("origin")
        .filter(|origin| !extensions.iter().any(|scheme| origin.starts_with(scheme)))
    {
        return Err(("403 Forbidden", format!("a request from the web page {origin:?}")));
    }
    if request.method != Some("POST") {
        return Err(("405 Method Not Allowed", "a request that is not a POST".into()));
    }
    if header("content-type")
        .is_none_or(|kind| kind.split(';').next().map(str::trim) != Some("application/json"))
    {
        return Err(("415 Unsupported Media Type", "a body that is not application/json".into()));
    }
    let length: u64 = header("content-length")
        .and_then(|length| length.parse().ok())
        .ok_or(("411 Length Required", "a body of unknown length".into()))?;
    if length > BODY_LIMIT.0 {
        return Err((
            "413 Content Too Large",
            format!("a body larger than the limit of {BODY_LIMIT}"),
        ));
    }
    if header("expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(|error| malformed(&error))?;
    }
    let mut body = vec![0; length as usize];
    reader.into_inner().read_exact(&mut body).map_err(|error| malformed(&error))?;
    Ok(body)
}
