//! The parts of a problem's address that pick its judge and its name.

use anyhow::{Context, Result, ensure};
use std::fmt;

/// An http(s) address that is safe to write in a comment and that cargo-compete can parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Url {
    pub scheme: String,
    pub host: String,
    pub port: Option<u16>,
    pub segments: Vec<String>,
    pub query: Vec<String>,
    pub fragment: String,
}

impl std::str::FromStr for Url {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(text.len() <= 2048, "the URL is longer than the limit of 2048 bytes");
        let advice = || {
            format!(
                "{text:?} is not a URL such as https://atcoder.jp/contests/abc240/tasks/abc240_g"
            )
        };
        let escape = |byte: u8| {
            if byte.is_ascii_graphic() { char::from(byte).into() } else { format!("%{byte:02X}") }
        };
        let escaped: String = text.trim().bytes().map(escape).collect();
        let (scheme, rest) = escaped.split_once("://").with_context(advice)?;
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = match authority.split_once(':') {
            Some((host, port)) => (host, Some(port.parse().ok().with_context(advice)?)),
            None => (authority, None),
        };
        let last_label = host.rsplit('.').next().unwrap_or_default();
        let named = last_label.starts_with(|c: char| c.is_ascii_alphabetic())
            && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        let scheme = scheme.to_lowercase();
        ensure!(
            ["http", "https"].contains(&&*scheme)
                && (named || host.parse::<std::net::Ipv4Addr>().is_ok()),
            advice()
        );
        let parts = |text: &str, separator| {
            text.split(separator).filter(|part| !part.is_empty()).map(String::from).collect()
        };
        Ok(Self {
            scheme,
            host: host.to_lowercase(),
            port,
            segments: parts(path, '/'),
            query: parts(query, '&'),
            fragment: fragment.into(),
        })
    }
}

impl Url {
    /// Whether the host is `domain` or lies below it.
    pub fn is_on(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    pub fn is_on_any(&self, domains: &[&str]) -> bool {
        domains.iter().any(|domain| self.is_on(domain))
    }

    pub fn path(&self) -> Vec<&str> {
        self.segments.iter().map(String::as_str).collect()
    }
}

impl fmt::Display for Url {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let port = self.port.map(|port| port.to_string()).unwrap_or_default();
        let part = |mark, text: &str| {
            if text.is_empty() { String::new() } else { format!("{mark}{text}") }
        };
        let (query, fragment) = (part('?', &self.query.join("&")), part('#', &self.fragment));
        write!(
            formatter,
            "{}://{}{}/{}{query}{fragment}",
            self.scheme,
            self.host,
            part(':', &port),
            self.segments.join("/")
        )
    }
}
