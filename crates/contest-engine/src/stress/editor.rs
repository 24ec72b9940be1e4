//! Lets rust-analyzer understand stress files.
//!
//! It only reads files that belong to a crate of the package, and a stress file's crate is made by
//! us, out of its sight. So a test target, which cargo finds without an entry in the manifest, stands
//! in for that crate: it has the signatures of `Gen` and `join`, and each stress file as a module.

use super::file::{CHOICES, FOLDER};
use contest_base::files;
use contest_statement::leetcode::code::block;
use contest_statement::leetcode::signature::source;
use std::path::Path;
use syn::{Attribute, ImplItem, Item, Signature, Visibility};

const OUTLINE: &str = "tests/stress.rs";
/// The first line, by which we know a file of ours.
const MARK: &str =
    "// Written by `contest stress`, so that rust-analyzer understands the files in stress/.\n";
const HEAD: &str = "\
#![allow(unexpected_cfgs, dead_code, unused_variables)]
#![cfg(rust_analyzer)]
#![cfg_attr(rustfmt, rustfmt::skip)]

use std::convert::{TryFrom, TryInto};
use std::ops::RangeBounds;

pub struct Gen;
";

/// Brings the package's outline up to date. That is only a convenience, so a failure is no error.
pub fn update(package: &Path) {
    let path = package.join(OUTLINE);
    let old = files::read_text(&path, files::CONFIG_LIMIT);
    let is_ours = old.as_ref().map_or(!path.exists(), |text| text.starts_with(MARK));
    let is_taken = package.join("tests/stress/main.rs").exists();
    let new = outline(&stress_files(&package.join(FOLDER)));
    if is_ours && !is_taken && old.ok().as_ref() != Some(&new) {
        files::write(&path, &new).ok();
    }
}

/// The stems of the folder's stress files, in order. Other files there are their modules.
fn stress_files(folder: &Path) -> Vec<String> {
    let stem = |entry: std::fs::DirEntry| {
        let stem = entry.file_name().to_str()?.strip_suffix(".rs")?.to_owned();
        let code = files::read_text(&entry.path(), files::CONFIG_LIMIT).ok()?;
        (code.contains("generate") || code.contains("brute")).then_some(stem)
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut stems: Vec<_> = entries.filter_map(stem).collect();
    stems.sort();
    stems
}

fn outline(stems: &[String]) -> String {
    // Without the skip, `cargo fmt` would fail once a stress file is deleted.
    let module = |(index, stem): (usize, &String)| {
        let plain = stem.replace('-', "_");
        let is_free = plain == *stem || !stems.contains(&plain);
        let is_usable = is_free && syn::parse_str::<syn::Ident>(&plain).is_ok();
        let name = if is_usable { plain } else { format!("_{index}") };
        format!("#[rustfmt::skip]\n#[path = {:?}]\nmod {name};\n", format!("../{FOLDER}/{stem}.rs"))
    };
    let modules: String = stems.iter().enumerate().map(module).collect();
    format!("{MARK}{HEAD}\n{}\n\n{modules}", signatures())
}

/// The public functions of [`CHOICES`], with their documentation and without their bodies.
fn signatures() -> String {
    let stub = |visibility: &Visibility, attributes: &[Attribute], signature: &Signature| {
        let documentation = attributes.iter().map(|it| format!("{}\n", source(CHOICES, it)));
        let header = source(CHOICES, signature).replace("\n    ", "\n");
        let header = format!("{}pub {header}", documentation.collect::<String>());
        matches!(visibility, Visibility::Public(_)).then(|| header + " { unimplemented!() }")
    };
    let method = |item: &ImplItem| match item {
        ImplItem::Fn(method) => stub(&method.vis, &method.attrs, &method.sig),
        _ => None,
    };
    let item = |item: &Item| match item {
        Item::Fn(function) => stub(&function.vis, &function.attrs, &function.sig),
        Item::Impl(methods) => {
            let stubs: Vec<_> = methods.items.iter().filter_map(method).collect();
            Some(block("impl Gen", &stubs.join("\n")))
        }
        _ => None,
    };
    let file = syn::parse_file(CHOICES).expect("the harness is Rust");
    file.items.iter().filter_map(item).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outline_follows_the_folder_and_never_replaces_a_users_file() {
        let package = tempfile::tempdir().unwrap();
        let write = |path: &str, text| files::write(&package.path().join(path), text).unwrap();
        let updated = || {
            update(package.path());
            std::fs::read_to_string(package.path().join(OUTLINE)).unwrap()
        };
        write("stress/abc-a.rs", "pub fn brute() {}");
        write("stress/shared.rs", "pub fn helper() {}");
        assert!(
            updated()
                .ends_with("}\n\n#[rustfmt::skip]\n#[path = \"../stress/abc-a.rs\"]\nmod abc_a;\n")
        );
        for name in ["abc_a", "1791", "loop"] {
            write(&format!("stress/{name}.rs"), "pub fn generate() {}");
        }
        let text = updated();
        assert!(syn::parse_file(&text).is_ok() && text.contains("pub fn pick<"), "{text}");
        assert_eq!([text.matches("\nmod ").count(), text.matches("mod abc_a;").count()], [4, 1]);
        write(OUTLINE, "// Mine.\n");
        assert_eq!(updated(), "// Mine.\n");
    }
}
