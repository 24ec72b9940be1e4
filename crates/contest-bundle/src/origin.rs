//! Where an inlined crate was published, and who wrote it. Contests have rules about both.

use crate::graph::Crate;
use crate::sources::Sources;
use contest_base::package::Package;
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens};
use std::path::PathBuf;

/// The first two releases of the helpers had no `model-written` key. Their `lib.rs` starts with this.
const OLD_HELPERS_HEADING: &str =
    "//! Algorithms that solutions share. A bundle holds only the parts that its solution uses.";
/// It also declares these two, which tells a copy whose comments were edited.
const OLD_HELPERS_MODULES: [&str; 2] = ["mod half_board;", "mod polynomial_matrix;"];

/// A crate of which there is code in a bundle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlinedCrate {
    /// The package's name. For a stand-in, that of the package which it replaces.
    pub name: String,
    /// The folder of the package's manifest.
    pub folder: PathBuf,
    /// The URL that its header in the bundle gives.
    pub url: Option<String>,
    pub is_model_written: bool,
    /// Its code comes with the tool, so its URL is the tool's and no manifest can give it one.
    pub is_stand_in: bool,
}

impl InlinedCrate {
    pub(crate) fn of(krate: &Crate, sources: &Sources) -> Self {
        let root = krate.files.first().and_then(|&file| sources.get(file));
        let inlined = Self::of_package(krate.package, root.map_or("", |root| &root.text));
        if !krate.is_stand_in {
            return inlined;
        }
        let url = public_url(env!("CARGO_PKG_REPOSITORY"));
        Self { url, is_model_written: true, is_stand_in: true, ..inlined }
    }

    /// What a bundle would say of this package, whose `lib.rs` has the text `root`.
    pub fn of_package(package: &Package, root: &str) -> Self {
        Self {
            name: package.name.clone(),
            folder: package.folder().to_owned(),
            url: package_url(package),
            is_model_written: is_model_written(package, root),
            is_stand_in: false,
        }
    }
}

/// Whether a module has more in it than imports and other such modules.
pub fn holds_code(module: &[Token]) -> bool {
    item::split(module).into_iter().any(|range| {
        let item = &module[range];
        match item::head(item).kind {
            ItemKind::Module => holds_code(&item.last_token().inner),
            ItemKind::Use | ItemKind::ExternCrate => false,
            _ => true,
        }
    })
}

fn is_model_written(package: &Package, root: &str) -> bool {
    if let Some(stated) = package.metadata["contest"]["model-written"].as_bool() {
        return stated;
    }
    root.contains(OLD_HELPERS_HEADING)
        || OLD_HELPERS_MODULES.iter().all(|declaration| root.contains(declaration))
}

/// The manifest's `repository`, or else where cargo fetched the package from with git.
fn package_url(package: &Package) -> Option<String> {
    let stated = package.repository.as_deref().and_then(public_url);
    stated.or_else(|| public_url(package.source.as_deref()?.strip_prefix("git+")?))
}

/// The address of a repository without the parts that can hold a credential: the user, the password,
/// the query and the fragment. `None` for a path on this machine, and for what is no address.
fn public_url(address: &str) -> Option<String> {
    let address = address.trim();
    let (scheme, rest) = match address.split_once("://") {
        Some((scheme, rest)) => (scheme.to_ascii_lowercase(), rest.to_owned()),
        // As in `git@example.com:me/kit.git`.
        None if address.contains('@') => {
            ("ssh".into(), address.rsplit('@').next()?.replacen(':', "/", 1))
        }
        None => return None,
    };
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let server = authority.rsplit('@').next()?;
    let path = path.split(['?', '#']).next()?;
    let (host, port) = server.split_once(':').unwrap_or((server, ""));
    // A password with a `/` in it leaves its start in the place of the port, and its `@` in the path.
    let is_port = port.bytes().all(|byte| byte.is_ascii_digit());
    let has_stray_password = !is_port || !port.is_empty() && path.contains('@');
    let is_host =
        !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
    if !is_host || has_stray_password || path.contains(char::is_whitespace) {
        return None;
    }
    match &*scheme {
        "http" | "https" => Some(format!("{scheme}://{server}{path}")),
        "ssh" | "git" | "git+ssh" | "git+https" => Some(format!("https://{host}{path}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use crate::testing::Fixture;

    #[test]
    fn a_url_loses_whatever_can_hold_a_credential() {
        let plain = Some("https://example.com/me/kit");
        let table = [
            ("https://example.com/me/kit", plain),
            ("https://me:secret@example.com/me/kit", plain),
            ("HTTPS://sec@ret@example.com/me/kit?token=secret#secret", plain),
            ("ssh://git:secret@example.com:22/me/kit", plain),
            ("git@example.com:me/kit", plain),
            ("http://example.com:8080/kit", Some("http://example.com:8080/kit")),
            ("https://example.com/@me/kit", Some("https://example.com/@me/kit")),
            ("https://me:sec/ret@example.com/kit", None),
            ("https://me:123/secret@example.com/kit", None),
            ("https://example.com/kit\nfn main() {}", None),
            ("file:///home/me/kit", None),
            ("../kit", None),
            ("", None),
        ];
        for (address, expected) in table {
            assert_eq!(public_url(address).as_deref(), expected, "{address}");
        }
    }

    #[test]
    fn every_form_has_the_urls_and_lists_the_crates_with_code_in_it() {
        let fixture = Fixture::new(
            "== main.rs\nuse idle::*; fn main() { a::f(); b::f(); }\n\
            == a/lib.rs repository=https://me:secret@example.com/a model-written=true\npub fn f() {}\n\
            == b/lib.rs git=https://secret@example.com/b.git?rev=1#123abc\npub fn f() {}\n\
            == idle/lib.rs model-written=true\npub mod m { pub fn g() {} }",
        );
        for is_minified in [false, true] {
            let bundler = fixture.bundler().unwrap();
            let bundle = bundler.bundle(Shape { is_pruned: true, is_minified }).unwrap();
            let text = &bundle.code.text;
            assert!(text.contains("// a 0.1.0, model-written, https://example.com/a\n"), "{text}");
            assert!(text.contains("// b 0.1.0, https://example.com/b.git\n"), "{text}");
            let [a, b] = &bundle.crates[..] else { panic!("{:?}", bundle.crates) };
            assert_eq!((&*a.name, a.folder.to_str(), a.is_model_written), ("a", Some("a"), true));
            assert_eq!(b.url.as_deref(), Some("https://example.com/b.git"));
            assert!(!b.is_model_written);
        }
    }

    #[test]
    fn old_helpers_are_known_by_their_text_and_not_by_their_name() {
        let modules = "pub mod half_board;\npub mod polynomial_matrix;";
        let table = [
            ("helpers", "", "//! My algorithms.", false),
            ("helpers", "", OLD_HELPERS_HEADING, true),
            ("renamed", "", modules, true),
            ("helpers", " model-written=false", OLD_HELPERS_HEADING, false),
        ];
        for (name, options, start, expected) in table {
            let fixture = Fixture::new(&format!(
                "== main.rs\nfn main() {{ {name}::f() }}\n\
                == {name}/lib.rs{options}\n{start}\npub fn f() {{}}\n\
                == {name}/half_board.rs\n== {name}/polynomial_matrix.rs"
            ));
            let bundler = fixture.bundler().unwrap();
            let bundle = bundler.bundle(Shape { is_pruned: true, is_minified: false }).unwrap();
            assert_eq!(bundle.crates[0].is_model_written, expected, "{name}{options}: {start}");
        }
    }
}
