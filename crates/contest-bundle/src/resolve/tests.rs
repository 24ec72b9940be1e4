use super::{Def, Index, space};
use crate::graph::ByCrate;
use crate::tree::{ROOT, Tree};
use contest_base::syntax::quote;

/// The items that `path` may mean at the root of `code`, each as `module::name`.
fn meanings(code: &str, path: &str) -> String {
    let mut tree = Tree::default();
    tree.add_crate(quote(code));
    let path = Vec::from_iter(path.split("::").map(Into::into));
    let found = Index::new(&tree, ByCrate::default()).path(ROOT, &path, space::ALL);
    let describe = |def: &Def| {
        let Some(id) = def.item() else { return "elsewhere".into() };
        let module = tree.declaration(id.module).map_or("crate".into(), |item| item.head().name);
        format!("{module}::{}", tree[id].head().name)
    };
    Vec::from_iter(found.defs.iter().map(describe)).join(" ")
}

#[test]
fn paths_are_followed_to_their_items() {
    let table = [
        ("mod a { pub struct S; } mod b { pub use super::a::*; } use b::S as T;", "T", "a::S"),
        ("mod a { pub enum E { V } } use a::E::*;", "V", "a::E"),
        ("mod a { struct S; } use a::*;", "S", ""),
        ("mod a { pub fn f() {} } use a::*; fn f() {}", "f", "crate::f"),
        ("mod a { pub fn f() {} } use a::*; #[cfg(unix)] fn f() {}", "f", "crate::f a::f"),
        ("mod a { pub use crate::b::*; } mod b { pub use crate::a::*; }", "a::S", ""),
        ("#[macro_use] mod a { macro_rules! m { () => {} } }", "m", "a::m"),
        ("mod a { macro_rules! m { () => {} } }", "m", ""),
        ("use std::io;", "io::Read", "elsewhere"),
    ];
    for (code, path, expected) in table {
        assert_eq!(meanings(code, path), expected, "{code}");
    }
}
